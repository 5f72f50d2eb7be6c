// GL Transitions: dots swell from the left until the second picture has replaced the first.
// Give the pictures with --channel0 and --channel1.

uniform float rows; // = 9.0
uniform vec3 rim;   // = vec3(1.0, 0.8, 0.3)

vec4 transition(vec2 uv) {
    vec2 cell = fract(uv * vec2(ratio, 1.0) * rows) - 0.5;
    float radius = 1.7 * progress - 0.8 * uv.x - 0.1;
    float gap = length(cell) - radius;
    vec4 color = mix(getToColor(uv), getFromColor(uv), smoothstep(-0.02, 0.02, gap));
    return mix(vec4(rim, 1.0), color, smoothstep(0.02, 0.06, abs(gap)));
}
