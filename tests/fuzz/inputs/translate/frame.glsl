// What does not depend on the pixel moves to prepare().
vec2 orbit(float index, float time) {
    return vec2(cos(index + time), sin(2.0 * index + time));
}

float glow(vec2 p, float time) {
    float sum = 0.0;
    for (float i = 1.0; i <= 24.0; i++) {
        vec2 centre = orbit(i, time);
        float radius = 0.1 + 0.05 * sin(i * time);
        sum += length(p - centre) / radius;
        if (sum > 100.0) break;
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = fragCoord / iResolution.y;
    fragColor = vec4(glow(p, iTime), glow(p, iTime - 0.1), 0, 1);
}
