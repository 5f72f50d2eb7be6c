// Constants may be infinite, or too small for a normal float.
// expect: 1 -1 1 1.5
const float far = 1.0 / 0.0;
const vec2 bounds = vec2(1e39, -far);
const float tiny = 1e-30 * 1e-30;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(isinf(far), sign(bounds.y), isinf(bounds.x), iTime + tiny);
}
