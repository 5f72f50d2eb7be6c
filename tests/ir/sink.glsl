// The sine moves into the one branch that uses it, but not into its loop.
void mainImage(out vec4 c, vec2 p) {
    float x = sin(p.x);
    if (p.x > 2.0)
        for (float y = 0.0; y < p.y; y++)
            c.x += x;
}
