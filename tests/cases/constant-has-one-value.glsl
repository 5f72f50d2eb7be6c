// Outside its function's domain, a constant is the same as a global and as a local.
// expect: 4 2 6 1
const float ROOT = sqrt(-1.), WHOLE = mod(3., 0.), ANGLE = atan(0., 0.);
void mainImage(out vec4 c, in vec2 p) {
    const float SIZE = 2.;
    c = vec4(pow(-iTime - .5, SIZE), int(isnan(ROOT)) + int(isnan(sqrt(-1.))), WHOLE + mod(3., 0.),
             1. + ANGLE + atan(0., 0.));
}
