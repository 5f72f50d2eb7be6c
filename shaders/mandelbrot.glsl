// A zoom into the Mandelbrot set's seahorse valley, and back out.

const vec2 TARGET = vec2(-0.743644, 0.131826);
const int MOST_STEPS = 600;
const float ESCAPE_RADIUS = 64.0;

vec2 multiply(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec3 palette(float position) {
    return 0.5 + 0.5 * cos(position + vec3(3.4, 3.9, 4.6));
}

// `pixel` is a pixel's width in the complex plane.
vec3 colorAt(vec2 c, float pixel) {
    vec2 z = vec2(0.0);
    vec2 slope = vec2(0.0); // dz/dc, in pixels
    for (int n = 0; n < MOST_STEPS; n++) {
        slope = 2.0 * multiply(z, slope) + vec2(pixel, 0.0);
        z = multiply(z, z) + c;
        float radius = length(z);
        if (radius > ESCAPE_RADIUS) {
            // The fraction of the last step removes the bands between whole counts.
            float steps = float(n) + 2.0 - log2(log2(radius));
            float gap = radius * log(radius) / length(slope); // to the set, in pixels
            return palette(0.6 * sqrt(max(steps, 0.0))) * (0.35 + 0.65 * smoothstep(0.0, 0.25, gap));
        }
    }
    return vec3(0.01, 0.01, 0.03);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float depth = 0.5 - 0.5 * cos(0.15 * iTime);
    float height = 2.6 * exp(-8.5 * depth);
    float pixel = height / iResolution.y;
    vec2 turn = vec2(cos(2.0 * depth), sin(2.0 * depth));

    // Four samples a pixel.
    vec3 color = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = fragCoord + 0.5 * vec2(i % 2, i / 2) - 0.25 - 0.5 * iResolution.xy;
        color += colorAt(TARGET + multiply(offset * pixel, turn), pixel);
    }
    fragColor = vec4(color / 4.0, 1.0);
}
