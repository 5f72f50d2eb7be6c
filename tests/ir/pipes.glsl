// With the special-function unit busy, the floor is done by multiplication.
void mainImage(out vec4 c, vec2 p) {
    c.x = sin(sin(sin(floor(sin(p.x * p.y) * 9.0))));
}
