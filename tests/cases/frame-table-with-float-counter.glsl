// Values that vary with a loop alone are tabled, whatever its start and step.
// expect: 37.5 52.5 4.5 1
float dear(float x) { return exp2(log2(sqrt(x * x))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5, sum = 0.0, other = 0.0, weight = 0.0;
    for (float x = 4.0; x > 0.0; x -= 1.0)
        for (int k = 1; k <= 4; k++) {
            sum += one * dear(x * iTime * float(k)) * 0.25;
            weight += dear(iTime) * 0.1875;
        }
    for (int k = 2; k < 12; k += 2)
        other += one / dear(1.0 / (float(k + 1) * iTime));
    fragColor = vec4(sum, other, weight * one, 1);
}
