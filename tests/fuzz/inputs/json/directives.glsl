#iChannel0 "self"
#iChannel1::Type "CubeMap"
#iChannel0::MinFilter "Nearest"
#iUniform color3 k = color3(1, .5, 0) in {0, 1}
#pragma buffer "file://a.glsl"
#pragma glslify: a = require(./a, b = 1)
#pragma glslify: export(a)
uniform vec2 u_resolution; // = vec2(1)
uniform sampler2D u_buffer0; // 2x2
void main(){}
