// Bells on a pentatonic scale, with a ring for each as it sounds. Render it to a .wav or a video.

const float BEAT = 0.3; // seconds
const int RINGING = 10; // bells that sound at once

// Which of ten bells is struck on a beat: a slow wave and a fast one make the tune.
int bellOn(int beat) {
    float position = 4.5 + 2.8 * sin(0.39 * float(beat)) + 2.1 * sin(2.36 * float(beat));
    return clamp(int(position + 0.5), 0, 9);
}

float pitchOf(int bell) {
    const float SEMITONES[5] = float[](0.0, 3.0, 5.0, 7.0, 10.0);
    return 220.0 * exp2(float(bell / 5) + SEMITONES[bell % 5] / 12.0);
}

// A struck bar's overtones are not whole multiples, and the high ones die first.
float ring(float pitch, float age) {
    vec3 partials = sin(6.2831853 * fract(pitch * age * vec3(1.0, 2.76, 5.4)));
    return dot(partials, vec3(1.0, 0.35, 0.12) * exp(-age * vec3(2.2, 5.0, 11.0))) * min(age * 400.0, 1.0);
}

vec2 mainSound(int samp, float time) {
    // Counting whole samples keeps a bell's age exact however late it rings.
    int samplesPerBeat = int(BEAT * iSampleRate + 0.5);
    int now = samp / samplesPerBeat;
    vec2 sound = vec2(0.0);
    for (int beat = max(now - RINGING + 1, 0); beat <= now; beat++) {
        int bell = bellOn(beat);
        float right = 0.15 + 0.7 * float(bell) / 9.0;
        float age = float(samp - beat * samplesPerBeat) / iSampleRate;
        sound += sqrt(vec2(1.0 - right, right)) * ring(pitchOf(bell), age);
    }
    return 0.25 * sound;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    int now = int(iTime / BEAT);
    vec3 color = vec3(0.01, 0.015, 0.04);
    for (int beat = max(now - RINGING + 1, 0); beat <= now; beat++) {
        float bell = float(bellOn(beat)), age = max(iTime - float(beat) * BEAT, 0.0);
        float gap = distance(p, vec2(0.3 * (bell - 4.5), 0.4 * sin(1.3 * bell)));
        float glow = 0.006 / (0.004 + abs(gap - 0.55 * sqrt(age))) + exp(-14.0 * gap - 2.0 * age);
        color += (0.55 + 0.45 * cos(0.6 * bell + vec3(0.0, 2.0, 4.0))) * glow * exp(-1.4 * age);
    }
    fragColor = vec4(sqrt(color), 1.0);
}
