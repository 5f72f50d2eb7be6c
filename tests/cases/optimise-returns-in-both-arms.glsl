// One arm may return and the other must, so the first arm's code moves behind the second's.
// expect: 1 2 3 1
float pick(float x) {
    if (x > 0.0) {
        if (x > 5.0)
            return 1.0;
    } else {
        return 2.0;
    }
    return x;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + fract(fragCoord.y);
    fragColor = vec4(pick(9.0 * one), pick(-one), pick(3.0 * one), 1);
}
