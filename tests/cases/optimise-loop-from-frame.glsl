// A loop from min(iFrame, 0) is tabled for its usual rounds. With an earlier start it has more.
// expect: 11.76143 14.02447 11.76143 0.25
float sum_from(int start, float one) {
    float sum = 0.0;
    for (int i = start; i < 40; i++)
        sum += one * exp(sin(cos(float(i) + iTime)));
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + fract(fragCoord.y);
    fragColor = vec4(sum_from(min(iFrame, 0), one), sum_from(min(iFrame - 7, 0), one),
                     sum_from(min(iFrame + 7, 0), one), 1) / 4.0;
}
