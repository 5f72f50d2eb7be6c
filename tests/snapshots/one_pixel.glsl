// Work that only one pixel does stays out of prepare(), which every block would run.
float simulate(float time) {
    float x = 0.5;
    for (int i = 0; i < 1000; i++)
        x = sin(x + time);
    return x;
}

void mainImage(out vec4 state, in vec2 fragCoord) {
    state = vec4(0);
    if (fragCoord.x + fragCoord.y > 1.0)
        return;
    state.x = simulate(iTime);
}
