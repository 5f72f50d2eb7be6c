// A bracketed constructor that converts one variable twice is no C++ type.
// expect: 1 1 3 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    int n = int(iTime) + 1;
    fragColor = vec4((vec2(float(n), float(n)) - 1.0) * 1.0, (vec3(n, n, n) + 1.0).z, 1);
}
