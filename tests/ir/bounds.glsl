// Far from the origin the maximum is zero, whatever the sines are.
void mainImage(out vec4 c, vec2 p) {
    float ripple = sin(sin(sin(sin(sin(sin(sin(sin(p.x * p.y))))))));
    c.x = max(0.0, 4.0 - p.y + 0.5 * ripple);
}
