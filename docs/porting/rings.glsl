// Rings that spread from the centre.
uniform vec3 tint;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float radius = distance(fragCoord, 0.5 * iResolution.xy) / iResolution.y;
    fragColor = vec4(tint * (0.5 + 0.5 * cos(40.0 * radius - iTime)), 1.0);
}
