// The Book of Shaders' dialect: one pass draws ripples at half size, and the next lights them.
#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_resolution;
uniform float u_time;
uniform sampler2D u_buffer0; // 0.5

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
#if defined(BUFFER_0)
    vec2 p = (uv - 0.5) * vec2(u_resolution.x / u_resolution.y, 1.0);
    float height = sin(30.0 * distance(p, vec2(-0.3, 0.1)) - 3.0 * u_time) +
                   sin(30.0 * distance(p, vec2(0.3, -0.1)) - 3.0 * u_time);
    gl_FragColor = vec4(height, 0.0, 0.0, 1.0);
#else
    float height = texture2D(u_buffer0, uv).r;
    gl_FragColor = vec4(vec3(0.1, 0.4, 0.55) + vec3(0.12, 0.17, 0.18) * height, 1.0);
#endif
}
