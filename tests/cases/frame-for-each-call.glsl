// Each call of a function has its own share of what its arguments alone decide.
// expect: 117 234 1170 1
float dear(float x) { return exp2(log2(sqrt(x * x))); }

float series(float one, float time) {
    float sum = 0.0;
    for (int i = 1; i <= 12; i++) sum += one * dear(time * float(i));
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5, all = 0.0;
    for (int k = 1; k <= 4; k++) all += series(one, iTime * float(k));
    fragColor = round(vec4(series(one, iTime), series(one, 2.0 * iTime), all, 1));
}
