// A macro is printed as a constant only where it stands for one whole value.
// expect: 4.5 7 3 2
#define SUM 1.0 + 2.0
#define SCALE FACTOR
#define FACTOR 3.0

float first() { return SCALE; }
#undef FACTOR
#define FACTOR 2.0

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4((SUM) * iTime, SUM * 3.0, first(), SCALE);
}
