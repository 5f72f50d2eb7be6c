// options: -O2
// One value for the frame, one for each column, and one for each cell of a lattice.
float waves(float x) {
    float sum = 0.0;
    for (int i = 0; i < 64; i++)
        sum += sin(float(i) * x);
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pulse = waves(iTime);
    float skyline = waves(fragCoord.x + iTime);
    float window = waves(dot(floor(fragCoord / 16.0), vec2(12.9, 78.2)));
    fragColor = vec4(pulse, skyline, window, 1) * fragCoord.y;
}
