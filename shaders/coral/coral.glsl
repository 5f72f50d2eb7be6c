// Coral grows from a reaction that feeds on its own last frame. Paint more with the mouse.
#iChannel0 "file://chemicals.glsl"

float heightAt(vec2 coord) {
    return texture(iChannel0, coord / iResolution.xy).g;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float height = heightAt(fragCoord);
    vec2 slope = vec2(heightAt(fragCoord + vec2(1.0, 0.0)) - heightAt(fragCoord - vec2(1.0, 0.0)),
                      heightAt(fragCoord + vec2(0.0, 1.0)) - heightAt(fragCoord - vec2(0.0, 1.0)));
    vec3 normal = normalize(vec3(-slope, 0.12));
    float light = max(dot(normal, normalize(vec3(-0.5, 0.6, 0.7))), 0.0);

    vec3 coral = mix(vec3(1.0, 0.36, 0.38), vec3(1.0, 0.72, 0.3), fragCoord.x / iResolution.x);
    vec3 color = mix(vec3(0.02, 0.16, 0.26), coral, smoothstep(0.1, 0.26, height));
    fragColor = vec4(color * (0.4 + 0.75 * light) + 0.35 * pow(light, 24.0), 1.0);
}
