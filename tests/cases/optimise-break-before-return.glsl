// What the function returns depends on the pixel only through a break that comes before the return.
// expect: 0 0.09623 0 1
float search(float limit) {
    float sum = 0.0;
    for (int i = 0; i < 200; i++) {
        if (float(i) * limit > 99.0)
            break;
        sum += sin(cos(float(i) + iTime));
        if (i == 150 + iFrame)
            return sum;
    }
    return 0.0;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + fract(fragCoord.y);
    fragColor = vec4(search(one), search(one - 1.0), 0, 1);
}
