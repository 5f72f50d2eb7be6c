// A variable that takes its value from a macro keeps it once the macro has become a named constant.
// expect: 4 3 2 1
#define COUNT 4
#define THREE 3.0
int count = COUNT;
void mainImage(out vec4 c, in vec2 p) {
    float three = THREE;
    const int n = COUNT;
    c = vec4(count, three, (int(iTime) + 8) / n, 1);
}
