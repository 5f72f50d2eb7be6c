// Each constant's comment says what becomes of an edit of its first number.
#define AA 1          // refused: the #if would choose the other group
#define STEPS 3       // agree: the #if would choose the same one
#define SUN_HEIGHT .4 // agree
#define TAPS 2        // agree
#define SIDE 2        // refused: an inner size is printed as a number
#define LOOSE 1. + 2. // refused: one use is no whole expression
#define DIGIT 1       // refused: it is pasted
#define OFFSET 0      // agree
#define STRIDE 1      // agree
#define EDGE 16383    // agree
#define CAT(a, b) a##b
#define JOIN(a, b) CAT(a, b)
const vec3 sun = normalize(vec3(1, SUN_HEIGHT, 0)); // agree
const vec3 up = vec3(0, 1, 0);                      // refused: reflect has no constexpr form
const vec3 back = reflect(vec3(1), up);
const ivec2 cell = ivec2(3, 4) + 2; // agree
const int LAST = 2 * TAPS;          // agree
const float PERIOD = 4.;            // agree
float weights[LAST + 1], grid[2][SIDE];

void mainImage(out vec4 c, vec2 p) {
    const float GAIN = 2.;                       // agree
    const float table[2] = float[](GAIN, sqrt(GAIN));
    const int COUNT = int(sqrt(16.));            // agree
    float own[COUNT], other[4];
    c = vec4(sun + back, LOOSE) + LOOSE * 2. + float(JOIN(DIGIT, 0) + DIGIT + cell.x);
#if AA > 1
    c *= 2.;
#endif
#if STEPS > 0
    for (int i = 0; i < STEPS + LAST; i += STRIDE)
        c.x += float((i - OFFSET) % 3) + table[i & 1] + weights[i] + grid[0][i];
#endif
    c.y += float(own.length() - other.length() + weights.length() + EDGE * EDGE * 8);
    c.z += mod(p.x, PERIOD);
    c /= float(AA * AA);
}
