struct S { float a; int b }
float f(float x) {
    float in = 1.0;
    x = (float)x;
    for (int i = 0, i < 3; i++) { x += 1.; }
    if (x > ) { x = 1.; } else { x = 2.; }
    x = g(1, 2;
    do { x++; } while (x < 3.)
    foo(x)
    x = a[1;
    float y[2] = {1. 2.};
    x = 1.0ff + 09 + @;
    else x = 1.;
    return x
}
x = 5;
void g(int a int b) { a = ; }
layout(location = 0 out vec4 c;
void h() {
    if (true) {
}
void k() { }
