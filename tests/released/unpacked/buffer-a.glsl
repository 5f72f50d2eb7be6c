#include "common.glsl"

void mainImage(out vec4 c, in vec2 p) { c = vec4(twice(iTime), -2, 0.25, 0.5); }
