// options: -O2
// Without tables: scalar code, a loop, a derivative and a discard.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 z = fragCoord / iResolution.y;
    for (int i = 0; i < 100 && dot(z, z) < 4.0; i++)
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + 0.3;
    if (fwidth(z.x) > 1.0)
        discard;
    fragColor = vec4(z, 0, 1);
}
