// A constant has one value wherever it stands, also where GLSL leaves the result open.
// expect: -1 -1 -3 7
const int remainder = -7 % 3, quotient = 5 / 0;
const uint converted = uint(-2.5);

void mainImage(out vec4 colour, in vec2 coord) {
    const int local = -7 % 3;
    int zero = iFrame - iFrame;
    ivec2 pair = ivec2(-8, 7) % ivec2(3, -3) + zero;
    int agreeing = int(5 / 0 == quotient + zero) + 2 * int(uint(-2.5) == converted + uint(zero)) +
                   4 * int(uvec2(-2.5, 1.0).x == converted + uint(zero));
    colour = vec4(remainder, local + zero, pair.x - pair.y, agreeing);
}
