// What follows from x alone is worked out once for each column.
void mainImage(out vec4 c, vec2 p) {
    float sum = 0.0;
    for (int i = 0; i < 64; i++)
        sum += sin(float(i) * p.x);
    c.x = p.y * sum;
}
