// The first product of a dot is an operation of its own, whose range must be a product's.
// expect: 0.25 1 0.25 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 a = fract(fragCoord) + 0.25, b = fract(fragCoord.yx + 0.25);
    float product = dot(vec2(a.x, 0), vec2(b.x, 0));
    fragColor = vec4(min(product, 0.25), product > 0.5, min(dot(a, b * vec2(1, 0.1)), 0.25), 1);
}
