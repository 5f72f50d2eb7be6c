// Local arrays that are filled with constants, then indexed at run time. One is written again.
// expect: 13 0 20 7
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    int one = int(fract(fragCoord.x) + fract(fragCoord.y));
    float primes[6], changed[3];
    primes[0] = 2.0, primes[1] = 3.0, primes[2] = 5.0, primes[3] = 7.0, primes[5] = 13.0;
    for (int i = 0; i < 3; i++)
        changed[i] = float(i * i + 6);
    float before = changed[one];
    changed[one] = 20.0;
    fragColor = vec4(primes[5 * one], primes[4 * one], changed[one * one], before);
}
