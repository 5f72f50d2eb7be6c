// A store through a scalar's swizzle changes it like any other.
// expect: 1 0 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    int divisor = 1;
    divisor.x = int(iTime) - 1;
    fragColor = vec4((int(fragCoord.x) + 9) / divisor != 123456, 0, 0, 1);
}
