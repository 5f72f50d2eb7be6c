// Where floor, fract and mod move to another pipe, they stay exact for every float.
// expect: 1 -8388608 0.75 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float zero = fract(fragCoord.x) - 0.5;
    vec4 whole = floor(vec4(8388609.0, -8388607.5, 3e38, -1e-30) + zero);
    vec2 parts = mod(fract(vec2(-0.25, 16777216.0) + zero), 2.0);
    fragColor = vec4(whole.x - 8388608.0, whole.y, parts.x + parts.y, whole.z == 3e38 && whole.w == -1.0);
}
