// A constant zero divisor leaves that component alone, which shaders use for no repetition.
// expect: 1.5 -1.5 0.5 1
vec3 repeat(vec3 p, vec3 period) { return mod(p, period); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(repeat(vec3(1, -1, 1) * iTime, vec3(0, 0, 1)), 1);
}
