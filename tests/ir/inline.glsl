// Each call gives way to the body.
float wave(float x) { return sin(x); }

void mainImage(out vec4 c, vec2 p) {
    c.x = wave(p.x) + wave(p.y);
}
