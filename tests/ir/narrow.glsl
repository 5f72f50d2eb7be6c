// The first clamp is idle. The second is not.
void mainImage(out vec4 c, vec2 p) {
    c.x = float(min(int(p.x) & 7, 9));
    c.y = float(min(int(p.y) & 15, 9));
}
