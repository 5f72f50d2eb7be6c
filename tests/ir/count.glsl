// A start that only keeps drivers from unrolling leaves a usual count of rounds, to table by.
// shown by: frame
void mainImage(out vec4 c, vec2 p) {
    for (int i = min(iFrame, 0); i < 40; i++)
        c.x += sin(p.x * p.y * exp(sin(cos(float(i) + iTime))));
}
