#version 410 core
// Bonzomatic: a tunnel that pulses with the bass and smears into its last frame.

uniform float fGlobalTime;
uniform vec2 v2Resolution;
uniform sampler1D texFFTSmoothed;
uniform sampler2D texPreviousFrame;

in vec2 out_texcoord;
layout(location = 0) out vec4 out_color;

void main() {
    vec2 p = (out_texcoord - 0.5) * vec2(v2Resolution.x / v2Resolution.y, 1.0);
    float bass = texture(texFFTSmoothed, 0.01).r;
    float depth = 0.4 / (length(p) + 0.05) + fGlobalTime;
    float ribs = smoothstep(0.3, 0.9, sin(6.0 * depth + 2.0 * sin(6.0 * atan(p.y, p.x))));
    vec3 color = (0.5 + 0.5 * cos(depth + vec3(0.0, 1.5, 3.0))) * ribs * length(p) * (2.0 + 8.0 * bass);
    vec3 before = texture(texPreviousFrame, 0.5 + 0.98 * (out_texcoord - 0.5)).rgb;
    out_color = vec4(max(color, 0.8 * before), 1.0);
}
