// One step of the Gray-Scott reaction. Red holds the food and green the coral that eats it.
#iChannel0 "self"

vec2 amounts(ivec2 cell) {
    ivec2 size = ivec2(iResolution.xy);
    return texelFetch(iChannel0, (cell + size) % size, 0).rg;
}

bool isSeed(ivec2 cell) {
    uvec2 patchIndex = uvec2(cell / 8);
    uint hash = patchIndex.x * 374761393u + patchIndex.y * 668265263u;
    hash = (hash ^ (hash >> 13)) * 1274126177u;
    return (hash >> 16) % 24u == 0u;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 cell = ivec2(fragCoord);
    bool painted = iMouse.z > 0.0 && distance(fragCoord, iMouse.xy) < 6.0;
    if (iFrame == 0 || painted) {
        fragColor = painted || isSeed(cell) ? vec4(0.5, 0.25, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
        return;
    }

    vec2 here = amounts(cell), spread = -here;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (x != 0 || y != 0) spread += amounts(cell + ivec2(x, y)) * (x * y == 0 ? 0.2 : 0.05);

    // The feed grows from left to right, which turns mazes into worms.
    float across = fragCoord.x / iResolution.x;
    float feed = mix(0.030, 0.055, across), decay = mix(0.057, 0.062, across);
    float eaten = here.r * here.g * here.g;
    here += vec2(1.0, 0.5) * spread + vec2(feed * (1.0 - here.r) - eaten, eaten - (feed + decay) * here.g);
    fragColor = vec4(here, 0.0, 1.0);
}
