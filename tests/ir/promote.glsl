// A variable that is stored in a branch becomes a value that the branch yields.
void mainImage(out vec4 c, vec2 p) {
    float x = p.x;
    if (p.y > 2.0)
        x = sin(x);
    c.x = x;
}
