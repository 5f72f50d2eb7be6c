// A discarded pixel enters no endless loop: not in the same expression, a switch, or a later callee.
// expect: 0 0 0 0
float clip(float x) { if (x <= 0.) discard; return x; }
float doublings(float x) { float n = 0.; while (x < 100.) { x *= 2.; n++; } return n; }
void mainImage(out vec4 c, in vec2 p) {
    float x = floor(p.x / 100.);
    switch (iFrame) {
    default:
        if (doublings(clip(x)) < 1000.)
            for (; x < 1.; x *= 2.) c.x++;
    }
}
