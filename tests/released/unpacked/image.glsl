// Sample
// https://www.shadertoy.com/view/sample
#pragma buffer "file://buffer-a.glsl"
#iChannel0 "file://buffer-a.glsl"
#iChannel0::MinFilter "Nearest"
#iChannel0::MagFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#include "common.glsl"

// The API's shape: numeric ids, ctype and src.
// expect: 3 -2 0.25 0.5
void mainImage(out vec4 c, in vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }
