float wave(float x) { return 2.0 + sin(x * iTime); }

void mainImage(out vec4 color, in vec2 coord) {
    float sum;
    for (int i = 0; i < 40; i++)
        sum += coord.x * coord.y / wave(float(i));
    color.yx = vec2(sum, 1);
}
