// Desktop GLSL sizes an array by its highest constant index, or by a second declaration.
// expect: 1.5 7 3 5
#version 120
uniform float u_time;
vec2 global[];
float later[];
void set() { later[1] = 4.0; }
float later[3];

void main() {
    global[0].x = u_time;
    global[5].y = 7.0;
    set();
    float local[];
    local[0] = 1.0;
    float local[2];
    float replaced[];
    float replaced[] = float[](0.0, local[int(u_time) - 1]);
    gl_FragColor = vec4(global[0].x, global[5].y, later.length(), later[int(u_time)] + replaced[1]);
}
