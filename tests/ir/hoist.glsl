// The sine is the same in each round.
void mainImage(out vec4 c, vec2 p) {
    for (float x = 0.0; x < p.x; x += 1.0)
        c.x += x * sin(p.y);
}
