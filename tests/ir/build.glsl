// Variables become memory, and vectors become scalars.
void mainImage(out vec4 c, vec2 p) {
    c.xy = p;
}
