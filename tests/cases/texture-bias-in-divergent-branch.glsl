// Whole quads take different branches, each with its own bias. The picture's red is checked by the
// texel and its green by twos, so level 1 greys the red, and level 2 both.
// expect: 0 0 0 1
#iChannel0 "file://media/checks.png"
#iChannel0::MinFilter "LinearMipMapLinear"
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / 4.0, got, wanted;
    if (fragCoord.x < 4.0) {
        got = texture(iChannel0, uv, 2.0).rg;
        wanted = vec2(0.5);
    } else {
        got = texture(iChannel0, uv * 4.0 + 0.25, -1.0).rg;
        wanted = vec2(0.5, texelFetch(iChannel0, ivec2(3), 0).g);
    }
    fragColor = vec4(greaterThan(abs(got - wanted), vec2(0.01)), 0, 1);
}
