// A break whose own condition is the same for all pixels still depends on the continues before it.
// expect: 0 1 0 1
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float sum = 0.0;
    int i;
    for (i = 0; i < 100; i++) {
        sum += sin(sin(float(i) * iTime));
        if (fragCoord.x > float(i))
            continue;
        if (fragCoord.y > float(i))
            continue;
        if (i > 2)
            break;
    }
    fragColor = vec4(float(i) - max(ceil(max(fragCoord.x, fragCoord.y)), 3.0), abs(sum) < 9.0, 0, 1);
}
