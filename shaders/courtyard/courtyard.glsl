// A tiled globe turns above a tiled floor, which mipmaps keep smooth up to the horizon.
#iChannel0 "file://tile.png"
#iChannel0::MinFilter "LinearMipMapLinear"
#iChannel0::WrapMode "Repeat"
#iUniform float tilesPerMetre = 1.0 in { 0.25, 4.0 }

const vec3 SUN = normalize(vec3(-0.7, 0.6, -0.4));
const vec3 GLOBE = vec3(0.0, 1.15, 0.0);

vec3 glaze(vec2 metres) {
    vec3 color = texture(iChannel0, metres * tilesPerMetre).rgb;
    return color * color;
}

vec3 sky(vec3 direction) {
    return mix(vec3(0.95, 0.7, 0.5), vec3(0.15, 0.35, 0.7), sqrt(max(direction.y, 0.0)));
}

// How far from the globe's centre the ray passes.
float missBy(vec3 origin, vec3 direction) {
    return length(cross(GLOBE - origin, direction));
}

vec3 floorColor(vec3 eye, vec3 direction) {
    float range = eye.y / max(-direction.y, 1e-3);
    vec3 point = eye + direction * range;
    float sunlight = dot(GLOBE - point, SUN) > 0.0 ? smoothstep(0.85, 1.15, missBy(point, SUN)) : 1.0;
    vec3 color = glaze(point.xz) * (vec3(0.2, 0.25, 0.35) + vec3(0.9, 0.75, 0.55) * sunlight);
    return mix(sky(direction), color, exp(-0.002 * range * range));
}

// The tile is projected along the three axes, and blended by the way that the surface faces.
vec3 globeColor(vec3 normal, vec3 direction) {
    float angle = 0.3 * iTime;
    vec3 p = normal;
    p.xz *= mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 share = pow(abs(p), vec3(48.0));
    vec3 color = mat3(glaze(1.4 * p.yz), glaze(1.4 * p.zx), glaze(1.4 * p.xy)) * share;
    color /= share.x + share.y + share.z;

    vec3 mirrored = reflect(direction, normal);
    color *= vec3(0.2, 0.25, 0.35) + vec3(1.2, 1.0, 0.75) * max(dot(normal, SUN), 0.0);
    return color + 0.06 * sky(mirrored) + pow(max(dot(mirrored, SUN), 0.0), 80.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    vec3 eye = vec3(0.4 * sin(0.2 * iTime), 1.7, -4.5);
    vec3 direction = normalize(vec3(uv + vec2(0.0, -0.2), 1.2));

    // Both surfaces are shaded in every pixel, so that the texture's derivatives are defined.
    float miss = missBy(eye, direction);
    float range = dot(GLOBE - eye, direction) - sqrt(max(1.0 - miss * miss, 0.0));
    vec3 globe = globeColor(normalize(eye + direction * range - GLOBE), direction);
    float covered = clamp(0.5 + (1.0 - miss) / fwidth(miss), 0.0, 1.0);
    fragColor = vec4(sqrt(mix(floorColor(eye, direction), globe, covered)), 1.0);
}
