// A pixel that is discarded in a call, and then breaks out of a switch, enters no endless loop.
// expect: 0 0 0 0
bool clip(float x) { if (x <= 0.) discard; return true; }
void mainImage(out vec4 c, in vec2 p) {
    float x = floor(p.x / 100.);
    switch (iFrame) {
    default:
        if (!clip(x)) break;
        c.y++;
    }
    for (; x < 1.; x *= 2.) c.x++;
}
