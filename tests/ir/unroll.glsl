// A short loop is written out.
void mainImage(out vec4 c, vec2 p) {
    for (int i = 0; i < 2; i++)
        c[i] = sin(p[i]);
}
