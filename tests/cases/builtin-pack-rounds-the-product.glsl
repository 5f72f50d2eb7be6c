// Packing rounds the product to a float first: 0.9 * 65535 reaches 58981.5 only as a float.
// expect: 58982 0 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float x = iTime > 1.0 ? 0.9 : 0.0;
    fragColor = vec4(packUnorm2x16(vec2(x, 0)), 0, 0, 1);
}
