// Value noise.

// A number from 0 to 1 for each point of the lattice.
float hash(ivec2 point) {
    uint bits = uint(point.x) * 374761393u + uint(point.y) * 668265263u;
    bits = (bits ^ (bits >> 13)) * 1274126177u;
    return float(bits >> 8) / 16777216.0;
}

float valueNoise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 blend = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), blend.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), blend.x), blend.y);
}

float fbm(vec2 p, int octaves) {
    float sum = 0.0;
    for (int i = 0; i < octaves; i++) sum += valueNoise(p * exp2(float(i))) * exp2(float(-1 - i));
    return sum;
}
