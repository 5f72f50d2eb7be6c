// A sum is worked out once, in either order of its terms.
void mainImage(out vec4 c, vec2 p) {
    c.x = sin(p.x + p.y);
    c.y = sin(p.y + p.x);
}
