// Comments, blank lines and the names of constant macros carry over.

#define PI 3.14159265 // near enough
#define TAU (2.0 * PI)
#define RINGS 3
#define square(x) ((x) * (x))

/* A ring of light. */
struct Ring {
    float radius; // from the centre
    vec3 tint;
};

// How much light has been gathered.
vec3 gathered; // so far

const vec3 sun = normalize(vec3(1, 2, 2));

float pulse(float phase, // in turns
            float depth) {
    // A backslash ends this line \ 
    return 1.0 - depth * square(sin(TAU * phase));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    Ring rings[RINGS];
    mat2 shear = mat2(1.0, 0.0,  // first column
                      0.25, 1.0);

    for (int i = 0; i < RINGS; i++) {
        rings[i] = Ring(float(i) / 3.0, sun);
        if (length(shear * fragCoord) < rings[i].radius) gathered += rings[i].tint; // inside
        else gathered *= 0.5;
    }
    fragColor = vec4(gathered * pulse(fragCoord.x, /* shallow */ 0.1), 1.0);
}
// The end (or is it??)
