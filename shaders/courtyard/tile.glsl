// The picture that courtyard.glsl samples: glsl2cuda-run render tile.glsl --size 128x128 -o tile.png

const vec3 IVORY = vec3(0.94, 0.9, 0.8), BLUE = vec3(0.08, 0.25, 0.55);
const vec3 TEAL = vec3(0.1, 0.55, 0.55), GOLD = vec3(0.9, 0.6, 0.15);

// Distance to two squares, one of them turned by 45 degrees.
float star(vec2 p, float radius) {
    p = abs(p);
    return min(max(p.x, p.y), (p.x + p.y) * 0.70710678) - radius;
}

void paint(inout vec3 color, vec3 glaze, float gap) {
    color = mix(color, glaze, clamp(0.5 - gap * 0.5 * iResolution.y, 0.0, 1.0));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 2.0 * fragCoord / iResolution.xy - 1.0;
    vec3 color = IVORY;
    paint(color, BLUE, star(p, 0.62));
    paint(color, IVORY, star(p, 0.46));
    paint(color, TEAL, star(p, 0.38));
    paint(color, GOLD, length(p) - 0.2);
    paint(color, GOLD, star(1.0 - abs(p), 0.24));
    paint(color, vec3(0.35, 0.32, 0.3), 0.975 - max(abs(p.x), abs(p.y)));
    fragColor = vec4(color, 1.0);
}
