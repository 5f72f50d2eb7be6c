// What a pixel's break, continue or branch decides is never worked out for it in advance.
// expect: 4.5 6 3 1.5
float dear(float x) { return exp2(log2(sqrt(x * x))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5, broken = 0.0, skipped = 0.0, chosen = dear(iTime);
    float unchosen = dear(iTime), spent = 0.0;
    for (int i = 0; i < 16; i++) {
        if (float(i) >= 3.0 * one) break;
        broken += dear(iTime);
    }
    for (int i = 0; i < 16; i++) {
        spent += one * dear(dear(float(i + 1) * iTime));
        if (float(i) >= 4.0 * one) continue;
        skipped += dear(iTime);
    }
    if (one > 0.5) chosen *= dear(2.0); else unchosen *= dear(2.0);
    fragColor = vec4(dear(broken), dear(skipped), dear(chosen), dear(unchosen) + spent * 1e-9);
}
