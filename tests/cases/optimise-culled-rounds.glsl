// Skipping a loop's idle rounds keeps the others in their order, also for a pixel whose own values
// are NaN or leave the bounds that its neighbours' have.
// expect: 0 0 0 1
vec2 place(float k) { return 40.0 * sin(k * vec2(13.7, 5.9) + iTime) + 4.0; }
float dot_at(vec2 p, float k) { return smoothstep(6.0, 2.0, length(p - place(k))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = fragCoord.x + fragCoord.y * 8.0 == 21.5 ? sqrt(-fragCoord) : fragCoord;
    float painted = 0.0, nearest = 1e9, grown = 1.0;
    for (float k = 0.0; k < 300.0; k++)
        painted = mix(painted, sin(k), dot_at(p, k));
    for (float k = 0.0; k < 300.0; k++)
        nearest = min(nearest, length(p - place(k)));
    for (float k = 0.0; k < 300.0; k++)
        if (length(p - place(k)) < grown)
            grown += 1.5;

    // Each pixel's own count keeps these from being culled.
    float rounds = 300.0 + step(fragCoord.x, 0.0);
    vec3 plain = vec3(0, 1e9, 1);
    for (float k = 0.0; k < rounds; k++) {
        float d = length(p - place(k));
        plain = vec3(mix(plain.x, sin(k), dot_at(p, k)), min(plain.y, d), plain.z + (d < plain.z ? 1.5 : 0.0));
    }
    fragColor = vec4(greaterThan(abs(vec3(painted, nearest, grown) - plain), vec3(0.01)), 1);
}
