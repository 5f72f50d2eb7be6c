// An array that is only read once it is filled can go into a table.
// shown by: frame
void mainImage(out vec4 c, vec2 p) {
    float a[200];
    for (int i = 0; i < 200; i++)
        a[i] = sin(float(i) * iTime);
    for (int i = 0; i < 200; i++)
        c.x += sin(p.x * p.y * a[199 - i]);
}
