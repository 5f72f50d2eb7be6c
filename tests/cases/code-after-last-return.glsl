// Compilers must not take the end of the text for a missing return.
// expect: 1.5 0 0 1
float first(float x) { return x; for (int i = 0; i < 2; i++) x++; }
void mainImage(out vec4 c, in vec2 p) { c = vec4(first(iTime), 0, 0, 1); }
