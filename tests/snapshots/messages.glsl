// Several errors in one run, without any that only follow from another.
#define BRIGHTEN(c) (c + vec2(0.1))
float circle(vec2 p, float radius) { return length(p) - radius; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float brightness = circle(fragCoord);
    vec3 colour = vec3(brigthness) * brigthness;
    fragColor = vec4(BRIGHTEN(colour), iTime % 2.0);
}
