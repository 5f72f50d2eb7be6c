// A driver unrolls a short loop, and so works out its counter's quotients exactly, as it does vectors'.
// expect: 6 0 3 5
float cell(float x, float size) { float place = x / size; return floor(place); }
void mainImage(out vec4 c, in vec2 p) {
    c = vec4(0);
    if (p.x > 0.)
        for (int i = 1; i < 4; i++) {
            c.x += floor(41. * float(i) / 41.);
            c.y += mod(47. * float(i), 47.);
        }
    vec2 v = vec2(41, 82);
    v /= 41.;
    c.z = floor(v.x) + floor(v.y);
    c.w = cell(205., 41.) + cell(p.x, 1000.);
}
