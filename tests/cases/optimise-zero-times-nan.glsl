// The other factor of a zero may be skipped only if it is finite.
// expect: 1 1 0 1
float ripple(float x) { return sin(sin(sin(sin(sin(sin(sin(sin(x)))))))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float finite = fragCoord.x * fragCoord.y;
    float infinity = finite * exp(iTime * 100.0);
    float nan = finite * sqrt(-iTime);
    float of_nan = step(fragCoord.x, 0.0) * ripple(nan);
    float of_infinity = step(fragCoord.y, 0.0) * (infinity + ripple(finite + 1.0));
    float of_finite = step(finite, 0.0) * ripple(finite);
    fragColor = vec4(isnan(of_nan), isnan(of_infinity), of_finite, 1);
}
