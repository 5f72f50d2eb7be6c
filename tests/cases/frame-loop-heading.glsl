// A loop's condition and step see its counter after the last trip, and what the body has stored.
// expect: 78 90 78 1
float dear(float x) { return exp2(log2(sqrt(x * x))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5, a = 0.0, b = 0.0, c = 0.0, grown = 0.0;
    for (int i = 0; i < 12 && dear(iTime) > 1.0; i++) a += one * dear(float(i) + iTime - 0.5);
    for (int i = 0; i < 12; i++, b += one * dear(float(i) + iTime - 0.5)) {}
    for (int i = 0; i < 12; c += one * dear(grown), i++) grown += iTime - 0.5;
    fragColor = round(vec4(a, b, c, 1));
}
