// options: --library --namespace shapes
uniform float softness;
float nearest = softness * 100.0;
const vec2 axis = vec2(0, 1);

struct Disc { vec2 centre; float radius; };

float gap(Disc disc, vec2 p) { return distance(p, disc.centre) - disc.radius; }

// Remembers the least gap.
float cover(Disc disc, vec2 p) {
    nearest = min(nearest, gap(disc, p + axis));
    return smoothstep(softness, 0.0, nearest);
}
