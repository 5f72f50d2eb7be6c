// A table is still indexed by a counter that an inner one hides, and its name stays its own.
// expect: 156 234 0 1
float dear(float x) { return exp2(log2(sqrt(x * x))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5;
    vec2 sum = vec2(0);
    for (int i = 0; i < 12; i++) {
        float outer = float(i) + iTime - 0.5;
        float new = dear(outer), new_ = dear(2.0 * outer);
        sum.y += one * new + one * new_;
        outer += 0.0;
        for (int i = 0; i < 2; i++) sum.x += one * dear(outer);
    }
    fragColor = round(vec4(sum, 0, 1));
}
