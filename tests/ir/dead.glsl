// A value that only feeds itself goes, with all that leads to it.
void mainImage(out vec4 c, vec2 p) {
    float unused = 0.0;
    for (float x = p.x; x < p.y; x += 1.0) {
        unused += sin(x);
        c.x = x;
    }
}
