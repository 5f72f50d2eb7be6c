// Polished spheres circle a mirror ball on a chequered floor. Drag the mouse to look around.

struct Ray {
    vec3 origin, direction;
};

struct Hit {
    float range;
    vec3 normal, color;
    float gloss; // how much is mirrored head-on
};

const vec3 SUN = normalize(vec3(-0.6, 0.55, -0.5));
const float FAR = 1e4;
const int SATELLITES = 6;

void traceSphere(Ray ray, vec3 centre, float radius, vec3 color, float gloss, inout Hit hit) {
    vec3 toCentre = centre - ray.origin;
    float along = dot(toCentre, ray.direction);
    float chord = radius * radius - dot(toCentre, toCentre) + along * along;
    if (chord < 0.0) return;
    float range = along - sqrt(chord);
    if (range > 0.0 && range < hit.range)
        hit = Hit(range, (ray.direction * range - toCentre) / radius, color, gloss);
}

void traceFloor(Ray ray, inout Hit hit) {
    if (ray.direction.y >= 0.0) return;
    float range = -ray.origin.y / ray.direction.y;
    if (range >= hit.range) return;
    // The squares' edges soften with distance, which keeps the horizon calm.
    vec2 wave = sin(3.14159265 * (ray.origin + ray.direction * range).xz);
    vec2 side = clamp(wave / (0.02 + 0.0015 * range * range), -1.0, 1.0);
    vec3 color = mix(vec3(0.05, 0.06, 0.08), vec3(0.75, 0.7, 0.62), 0.5 + 0.5 * side.x * side.y);
    hit = Hit(range, vec3(0.0, 1.0, 0.0), color, 0.05);
}

Hit trace(Ray ray) {
    Hit hit = Hit(FAR, vec3(0.0), vec3(0.0), 0.0);
    traceSphere(ray, vec3(0.0, 1.0, 0.0), 1.0, vec3(0.9, 0.7, 0.4), 0.8, hit);
    for (int i = 0; i < SATELLITES; i++) {
        float phase = 6.2831853 * float(i) / float(SATELLITES);
        float angle = phase + 0.4 * iTime;
        float bounce = 0.6 * abs(sin(1.5 * iTime + phase));
        vec3 color = 0.5 + 0.5 * cos(phase + vec3(0.0, 2.1, 4.2));
        traceSphere(ray, vec3(2.0 * cos(angle), 0.42 + bounce, 2.0 * sin(angle)), 0.42,
                    color * color, 0.06, hit);
    }
    traceFloor(ray, hit);
    return hit;
}

vec3 sky(vec3 direction) {
    vec3 color = mix(vec3(0.9, 0.75, 0.62), vec3(0.12, 0.3, 0.7), sqrt(max(direction.y, 0.0)));
    return color + vec3(20.0, 16.0, 11.0) * pow(max(dot(direction, SUN), 0.0), 400.0);
}

vec3 radiance(Ray ray) {
    vec3 sum = vec3(0.0);
    float weight = 1.0;
    for (int bounce = 0; bounce < 4; bounce++) {
        Hit hit = trace(ray);
        if (hit.range == FAR) return sum + weight * sky(ray.direction);

        float haze = 1.0 - exp(-0.0006 * hit.range * hit.range);
        sum += weight * haze * sky(ray.direction);
        weight *= 1.0 - haze;

        vec3 point = ray.origin + ray.direction * hit.range + 1e-3 * hit.normal;
        float sunlight = trace(Ray(point, SUN)).range == FAR ? max(dot(hit.normal, SUN), 0.0) : 0.0;
        vec3 light = vec3(1.7, 1.45, 1.1) * sunlight + vec3(0.16, 0.22, 0.34) * (1.0 + 0.5 * hit.normal.y);
        float grazing = clamp(1.0 + dot(ray.direction, hit.normal), 0.0, 1.0);
        float mirrored = mix(hit.gloss, 1.0, pow(grazing, 5.0));
        sum += weight * (1.0 - mirrored) * hit.color * light;
        weight *= mirrored;
        ray = Ray(point, reflect(ray.direction, hit.normal));
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float yaw = 0.5 + 6.2831853 * iMouse.x / iResolution.x;
    vec3 eye = vec3(5.5 * sin(yaw), 2.0 + 3.0 * iMouse.y / iResolution.y, -5.5 * cos(yaw));
    vec3 forward = normalize(vec3(0.0, 0.7, 0.0) - eye);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), forward));
    mat3 camera = mat3(right, cross(forward, right), forward);

    vec3 color = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 offset = fragCoord + 0.5 * vec2(i % 2, i / 2) - 0.25 - 0.5 * iResolution.xy;
        vec3 light = radiance(Ray(eye, camera * normalize(vec3(offset / iResolution.y, 1.35))));
        color += sqrt(1.0 - exp(-1.3 * light));
    }
    fragColor = vec4(color / 4.0, 1.0);
}
