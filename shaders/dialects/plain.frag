#version 330 core
// Plain GLSL: a rose curve. Try --set petals=8 --set tint=0.2,0.6,1.
in vec2 uv;
out vec4 color;

uniform int petals = 5;
uniform vec3 tint = vec3(1.0, 0.35, 0.45);

void main() {
    vec2 p = 2.0 * uv - 1.0;
    float reach = 0.55 + 0.35 * cos(float(petals) * atan(p.y, p.x));
    float inside = 1.0 - smoothstep(0.97, 1.0, length(p) / reach);
    color = vec4(mix(vec3(0.05, 0.1, 0.08), tint * (0.4 + length(p)), inside), 1.0);
}
