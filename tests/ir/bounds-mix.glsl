// The same costly term is in both ends of a mix, whose bound needs a margin for rounding.
void mainImage(out vec4 c, vec2 p) {
    float ripple = p.x * p.y;
    for (int i = 0; i < 16; i++)
        ripple = sin(ripple);
    c.x = max(0.0, mix(4.0 - p.x + ripple, 4.0 - p.y - ripple, fract(iTime)));
}
