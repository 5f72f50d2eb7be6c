// Lattice noise has the same values inside its table, and far outside it on either side.
// expect: 113.25 118.5 131.25 168.25
float hash(vec2 cell) {
    uvec2 key = uvec2(ivec2(cell));
    uint h = key.x * 1597334677u ^ key.y * 3812015801u;
    for (int i = 0; i < 12; i++)
        h = (h ^ h >> 15) * 2246822519u + 1u;
    return float(h >> 24);
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = p - cell;
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = fract(fragCoord) + 2.0;
    float far = (iTime - 0.5) * 1e6;
    fragColor = vec4(noise(p), noise(p + vec2(far, 0)), noise(p - vec2(0, far)), noise(p - far));
}
