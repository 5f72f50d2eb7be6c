// A library with a uniform, a global that it writes, and a sampler.
uniform float radius = 0.25;
int samplesTaken;

vec4 blur(sampler2D picture, vec2 uv) {
    samplesTaken += 2;
    vec2 reach = vec2(radius, 0.0);
    return 0.5 * (textureLod(picture, uv - reach, 0.0) + textureLod(picture, uv + reach, 0.0));
}
