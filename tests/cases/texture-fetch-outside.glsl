// Outside a texture, and past its levels, texelFetch gives zero.
// expect: 0 0 0 1
#iChannel0 "file://media/checks.png"
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 size = textureSize(iChannel0, 0), far = ivec2(fragCoord) * 100000;
    vec4 past = texelFetch(iChannel0, size + far, 0) + texelFetch(iChannel0, ivec2(0, size.y), 0);
    vec4 before = texelFetch(iChannel0, ivec2(-1, 0) - far, 0);
    vec4 no_level = texelFetch(iChannel0, ivec2(0), 20 + far.x) + texelFetch(iChannel0, ivec2(0), -1 - far.y);
    fragColor = vec4(length(past), length(before), length(no_level), texelFetch(iChannel0, size - 1, 0).a);
}
