// The rest of a loop's step sees the counter at zero, which must not trap.
// expect: 3 0 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    int trips = 0, quotient = 0;
    for (int i = int(iTime) & 1 | 2; i > 0; i--, quotient = int(fragCoord.x) / i) trips++;
    fragColor = vec4(trips, quotient == 123456, 0, 1);
}
