// GLSL Sandbox: three comets, whose tails are the fading last frame.
#ifdef GL_ES
precision mediump float;
#endif

uniform float time;
uniform vec2 resolution;
uniform vec2 mouse;
uniform sampler2D backbuffer;
varying vec2 surfacePosition;

void main() {
    vec3 color = 0.96 * texture2D(backbuffer, gl_FragCoord.xy / resolution).rgb - 0.004;
    for (int i = 0; i < 3; i++) {
        float phase = 2.0944 * float(i);
        vec2 head = mouse - 0.5 + vec2(0.6 * sin(2.0 * time + phase), 0.35 * sin(3.0 * time + phase));
        vec3 tint = 0.6 + 0.4 * cos(phase + vec3(0.0, 2.1, 4.2));
        color = max(color, tint * (1.0 - smoothstep(0.02, 0.07, distance(surfacePosition, head))));
    }
    gl_FragColor = vec4(color, 1.0);
}
