// A global that changes between two calls gives each call its value of the time.
// expect: 117 234 156 1
float changing, lasting;
float dear(float x) { return exp2(log2(sqrt(x * x))); }

float withChanging(float one) {
    float sum = 0.0;
    for (int i = 1; i <= 12; i++) sum += one * dear(changing * float(i));
    return sum;
}

float withLasting(float one) {
    float sum = 0.0;
    for (int i = 1; i <= 12; i++) sum += one * dear(lasting * float(i));
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float one = fract(fragCoord.x) + 0.5;
    changing = iTime;
    lasting = iTime;
    lasting += 0.5;
    float before = withChanging(one);
    changing *= 2.0;
    fragColor = round(vec4(before, withChanging(one), withLasting(one), 1));
}
