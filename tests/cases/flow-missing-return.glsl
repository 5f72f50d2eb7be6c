// Falling off the end of a function gives zero.
// expect: 0 0 3 1
vec2 pick(float x) {
    if (x > 2.0) return vec2(x, 1);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(pick(iTime), pick(2.0 * iTime));
}
