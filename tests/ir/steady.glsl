// Once t has reached 4, only the sum goes on.
void mainImage(out vec4 c, vec2 p) {
    float t = 0.0;
    for (int i = 0; i < 100; i++) {
        float d = exp(sin(t * p.x) * cos(t * p.y));
        c.x += d;
        t = min(t + d, 4.0);
    }
}
