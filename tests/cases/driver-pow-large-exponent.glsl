// Beyond small exponents, a negative base gives NaN on GL drivers.
// expect: 1 -3.375 38.443359 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(isnan(pow(-iTime, 9.0)), pow(-iTime, 3.0), pow(max(iTime, 0.0), 9.0), 1);
}
