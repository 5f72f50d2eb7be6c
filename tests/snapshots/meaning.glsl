// options: -O0
// Where C++ would mean something else.
float seed;
float next() { return seed += 1.0; }
void turn(inout vec2 p, out float angle) { p = p.yx; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 p = vec3(next(), next(), 1);
    float angle, new = 2.0, length = length(p);
    p.zx *= mat2(0, 1, 1, 0);
    turn(p.xz, angle);
    while (p.x < step(next(), next())) p.x /= length;

    int hash = int(fragCoord.x) * 1103515245 + 12345;
    for (int i = 0; i < 8; i++) hash ^= (i * 3 + 1) % 5;
    switch (hash & 3) {
    case 0:
        float share = new / 2.0;
    case 1:
        angle = share;
        break;
    default:
        discard;
    }
    fragColor = vec4(p, angle);
}
