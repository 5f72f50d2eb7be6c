/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A ring of lamps, with a glow that is drawn at a quarter of the size.",
    "INPUTS": [
        {"NAME": "lamps", "TYPE": "long", "DEFAULT": 7},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [1.0, 0.55, 0.2, 1.0]},
        {"NAME": "shrink", "TYPE": "float", "DEFAULT": 4, "MIN": 1, "MAX": 16}
    ],
    "PASSES": [
        {"TARGET": "glow", "PERSISTENT": true, "FLOAT": true,
         "WIDTH": "floor($WIDTH / $shrink)", "HEIGHT": "floor($HEIGHT / $shrink)"},
        {}
    ]
}*/

float gapToLamp() {
    vec2 p = (isf_FragNormCoord - 0.5) * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float gap = 10.0;
    for (int i = 0; i < lamps; i++) {
        float angle = TIME + 6.2831853 * float(i) / float(lamps);
        gap = min(gap, distance(p, 0.33 * vec2(cos(angle), sin(angle))));
    }
    return gap;
}

void main() {
    vec3 before = IMG_THIS_PIXEL(glow).rgb;
    if (PASSINDEX == 0)
        gl_FragColor = vec4(max(0.97 * before, tint.rgb * exp(-12.0 * gapToLamp())), 1.0);
    else
        gl_FragColor = vec4(before + 1.0 - smoothstep(0.02, 0.03, gapToLamp()), 1.0);
}
