// The index can only be 1 or 2, so it takes one select.
void mainImage(out vec4 c, vec2 p) {
    float a[4] = float[](p.x, p.y, iTime, 1.0);
    c.x = a[1 + (int(p.x) & 1)];
}
