// Of a number and NaN, min and max give the number, whatever bounds the other would have had.
// expect: -5 -7 0 1
float ripple(float x) { return sin(sin(sin(sin(sin(sin(sin(sin(x)))))))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float finite = fragCoord.x * fragCoord.y;
    float nan = finite * sqrt(fragCoord.x - 64.0);
    float far = 50.0 + finite;
    fragColor.x = min(1.0, max(far + ripple(nan), -5.0));
    fragColor.y = min(1.0, max(max(far + nan, abs(ripple(nan + 1.0))), -7.0));
    fragColor.z = max(0.0, mix(ripple(nan + 2.0) - far, -far, fract(iTime + 0.5)));
    fragColor.w = min(1.0, length(vec2(far, ripple(nan + 3.0))));
}
