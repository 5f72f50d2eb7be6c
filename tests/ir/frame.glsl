// What follows from the time alone is worked out once a frame.
void mainImage(out vec4 c, vec2 p) {
    float sum = 0.0;
    for (int i = 0; i < 64; i++)
        sum += sin(float(i) * iTime);
    c.x = p.x * p.y * sum;
}
