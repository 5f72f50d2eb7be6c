// A march that stands still goes on counting and summing, up to its own end or its break.
// expect: 4 100 196 71
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float t = 0.0, sum = 0.0, last = 0.0;
    int rounds = 0;
    for (int i = 0; i < 100; i++) {
        float d = ceil(1.5 + 0.4 * sin(sin(sin(sin(t + fragCoord.x * fragCoord.y)))));
        sum += t < 4.0 ? 0.0 : d;
        t = min(t + d, 4.0);
        rounds++;
    }
    float u = 0.0;
    for (float i = 0.0; i < 100.0; i++) {
        u = min(u + ceil(1.5 + 0.4 * cos(cos(cos(cos(u + fragCoord.x * fragCoord.y))))), 6.0);
        last = i;
        if (i + u > 76.0)
            break;
    }
    fragColor = vec4(t, rounds, sum, last);
}
