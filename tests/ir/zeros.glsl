// Where the mask is zero, the sines are not needed.
void mainImage(out vec4 c, vec2 p) {
    float ripple = sin(sin(sin(sin(sin(sin(sin(sin(p.x * p.y))))))));
    c.x = step(p.y, 4.0) * ripple;
}
