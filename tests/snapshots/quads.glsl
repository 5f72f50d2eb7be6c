// Derivatives that all pixels reach, and those that only some do.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = texture(iChannel0, fragCoord) * fwidth(fragCoord.x);
    if (fragColor.a < 0.5) discard;
    if (fragColor.r > 0.5) fragColor.g = dFdx(fragColor.b);
}
