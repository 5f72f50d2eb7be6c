// Adding a large number and taking it away rounds, so the product is not the square that it looks.
// expect: 1 0 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float t = min(abs(fract(fragCoord.x) + fract(fragCoord.y)), 0.7);
    t = max(t, 0.1);
    fragColor = vec4((t + 8388608.0 - 8388608.0) * t > 0.6, 0, 0, 1);
}
