// Functions that return from inside a loop keep their results and their out arguments.
// expect: 3 -1 2 4.5
int firstAbove(float limit) {
    for (int i = 0; i < 8; i++)
        if (float(i) > limit) return i;
    return -1;
}

void march(float limit, inout vec2 state) {
    for (;;) {
        if (state.x >= 2.0) return;
        state += vec2(1, limit);
    }
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float zero = fract(fragCoord.x) - 0.5;
    fragColor = vec4(firstAbove(iTime + 1.0 + zero), firstAbove(9.0 + zero), iTime, 0);
    march(iTime + zero, fragColor.wz);
    fragColor.zw = fragColor.wz;
}
