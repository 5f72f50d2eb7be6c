// The table needs the inner loop whole, for the outer one's earlier rounds, and also round by round.
// expect: 0.53329 2 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + fract(fragCoord.y), phase = 0.0, sum = 0.0;
    for (int i = 0; i < 20; i++)
        for (int j = 0; j < 20; j++)
            if (((i + j + iFrame) & 1) == 0) {
                phase += 0.01;
                sum += sin(one * exp(sin(cos(phase + iTime))));
            }
    fragColor = vec4(sum / 200.0, phase, 0, 1);
}
