// Few of the stripes touch any one pixel.
void mainImage(out vec4 c, vec2 p) {
    float v = p.x + 0.37 * p.y;
    for (int i = 0; i < 200; i++) {
        float near = max(9.0 - abs(v - 900.0 * sin(float(i) * iTime)), 0.0);
        c.x += sqrt(sqrt(near));
    }
}
