// A discarded pixel still serves its neighbours' derivatives in a loop of fixed length. The pixels
// that stay add what they got to zero, which the discarded ones keep.
// expect: 0 0 0 0
void mainImage(out vec4 c, in vec2 p) {
    if (int(p.x) % 2 == 0) discard;
    c = vec4(-3);
    for (int i = 0; i < 3; i++) c += dFdx(p.x);
}
