// A costly main() in which nothing varies with the pixel.
// expect: 78 1.5 1.5 1
#version 300 es
precision highp float;
uniform float iTime;
out vec4 colour;
float dear(float x) { return exp2(log2(sqrt(x * x))); }

void main() {
    colour = vec4(0, iTime, iTime, 1);
    for (int i = 0; i < 12; i++) colour.x += round(dear(float(i) + iTime - 0.5));
}
