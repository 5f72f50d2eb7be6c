# What each dialect's host gives a shader, by the value that it renders.
source "$(dirname "$0")/render.sh"

# gives "R G B A" FILE [OPTION...]: the file's text comes on standard input.
gives() {
    cat >"$2"
    glsl2cuda-run render "${@:2}" --backend cpu --size 8x4 --time 0.25 -o out.npy
    pixels_are out.npy 32 "$1"
}

test_shadertoy_assertions_and_channel_structs() {
    gives "0 0 1 1" a.glsl <<'END'
void mainImage(out vec4 c, vec2 p) {
    st_assert(HW_PERFORMANCE == 1 && iCh2.loaded == 1 && iCh2.size.x == 0.0, 3);
    st_assert(iTime > 1.0, 2);
    c = vec4(0.5);
}
END
}

test_shadertoy_uniforms_declared_by_the_author() {
    gives "8 4 0.25 1" a.frag <<'END'
uniform vec2 iResolution;
uniform float iTime;
void mainImage(out vec4 c, vec2 p) { c = vec4(iResolution, iTime, 1); }
void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }
END
}

test_shadertoy_cube_faces() {
    echo 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, 1); }' >sky.glsl
    gives "0 0 0 0" a.glsl <<'END'
#iChannel0 "file://sky.glsl"
void mainImage(out vec4 c, vec2 p) {
    vec3 d = normalize(vec3(p - vec2(4, 2), 3.0 * sin(p.x * 2.0)));
    c = step(0.01, abs(texture(iChannel0, d) - vec4(d, 1)));
}
END
}

test_vscode_passes_and_uniforms() {
    mkdir passes
    cat >passes/count.glsl <<'END'
#iChannel1 "self"
void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel1, ivec2(p), 0) + 1.0; }
END
    gives "3 1.5 -2 7" a.glsl --frames 3 <<'END'
#iChannel0 "file://passes/count.glsl"
#iUniform vec2 k = vec2(1.5, -2.) in { -5.0, 5.0 } step 0.1
#iUniform int n = 7
void mainImage(out vec4 c, vec2 p) { c = vec4(texelFetch(iChannel0, ivec2(p), 0).x, k, n); }
END
}

test_unpacked_buffers_keep_their_order() {
    glsl2cuda --unpack "$SOURCE_DIR/tests/cases/json-buffers-in-file-order.json" -o .
    gives "10.25 0.25 0 1" a.glsl <image.glsl
}

test_sandbox() {
    gives "0 0.2 0.4 0.6" a.frag --frames 3 <<'END'
uniform vec2 resolution, mouse, surfaceSize;
uniform sampler2D backbuffer;
varying vec2 surfacePosition;
void main() {
    vec2 expected = (gl_FragCoord.xy - resolution / 2.0) / resolution.y;
    gl_FragColor = vec4(distance(surfacePosition, expected), mouse.y * 0.4, surfaceSize.x * 0.2,
                        texture2D(backbuffer, vec2(0.5)).a + 0.2);
}
END
}

test_glslviewer_buffers() {
    gives "3 2 3 8" a.frag --frames 3 <<'END'
uniform vec2 u_resolution;
uniform sampler2D u_buffer0; // 2x3
uniform sampler2D u_doubleBuffer0;
void main() {
#if defined(BUFFER_0)
    gl_FragColor = u_resolution.xyxy;
#elif defined(DOUBLE_BUFFER_0)
    gl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) + 1.0;
#else
    gl_FragColor = vec4(texture2D(u_doubleBuffer0, vec2(0.5)).x, texture2D(u_buffer0, vec2(0.5)).xy,
                        u_resolution.x);
#endif
}
END
}

test_twigl_snippet() {
    gives "3 0 1 1" a.frag --frames 3 <<'END'
float count = texture(b, FC.xy / r).x + 1.;
if (count == f) o = vec4(count, hsv(.5, 1., 1.));
else for (;;) { break; } // no line end follows
END
}

test_twigl_rotations() {
    gives "0 1 0 1" a.frag <<<'o = vec4(rotate3D(PI / 2., vec3(0, 0, 2)) * vec3(1, 0, 0), rotate2D(PI2 / 4.)[0].y);'
}

# The values are those of the algorithm's published implementation.
test_twigl_noise() {
    gives "0.1931 0.4015 -0.1630 1.0000" a.frag <<<'vec4 p = vec4(1.3, -7.6, 20.2, 0.9); o = vec4(snoise2D(p.xy), snoise3D(p.xyz), snoise4D(p), 1);'
}

test_twigl_two_targets() {
    gives "4 4 4 4" a.frag --frames 3 <<<'o0 = texture(b1, FC.xy / r); o1 = o0 + 2.;'
}

test_isf_inputs_and_passes() {
    gives "2 6 0.5 -3" a.fs --frames 3 <<'END'
/*{ "INPUTS": [{"NAME": "shrink", "TYPE": "long", "DEFAULT": 4},
               {"NAME": "on", "TYPE": "bool", "DEFAULT": true},
               {"NAME": "at", "TYPE": "point2D", "DEFAULT": [0.5, -3]}],
    "PASSES": [{"TARGET": "sum", "FLOAT": true, "PERSISTENT": true, "WIDTH": "$WIDTH/$shrink"},
               {"TARGET": "unused"}, {}] }*/
void main() {
    vec4 before = IMG_THIS_PIXEL(sum);
    gl_FragColor = PASSINDEX == 0 && on ? before + 2.0 : vec4(IMG_SIZE(sum).x, before.x, at);
}
END
}

test_transition_defaults() {
    gives "0.25 2 -1 1.5" a.glsl <<'END'
uniform float a, b; // = 0.5
uniform ivec2 n /* = ivec2(1, -1) */, unset;
uniform bool on; // = true ; a remark
vec4 transition(vec2 uv) { return vec4(progress, ratio, n.y + unset.x, on ? a + 2.0 * b : 0.0); }
END
}

test_bonzomatic() {
    gives "0.25 0 0 1" a.glsl <<'END'
#version 410 core
uniform float fGlobalTime;
uniform vec2 v2Resolution;
uniform sampler1D texFFT;
in vec2 out_texcoord;
layout(location = 0) out vec4 out_color;
void main() {
    float off = distance(out_texcoord * v2Resolution, gl_FragCoord.xy);
    out_color = vec4(fGlobalTime, off, texture(texFFT, 0.5).r, 1);
}
END
}

test_bonzomatic_decodes_srgb() {
    echo 'void main() { gl_FragColor = vec4(0.2, 0.6, 1, 0.2); }' >flat.frag
    glsl2cuda-run render flat.frag --backend cpu --size 2x2 -o flat.png
    gives "0.0331 0.3185 1 0.2" a.glsl --channel0 flat.png <<'END'
uniform float fGlobalTime;
uniform sampler1D texFFT;
uniform sampler2D texNoise;
out vec4 out_color;
void main() { out_color = texture(texNoise, vec2(0.5)); }
END
}

test_isf_silence() {
    gives "0.502 0 1 512" a.fs <<'END'
/*{"INPUTS": [{"NAME": "wave", "TYPE": "audio"}, {"NAME": "bins", "TYPE": "audioFFT"}]}*/
void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(wave).r, IMG_THIS_PIXEL(bins).r, _wave_imgSize.yx); }
END
}

test_vscode_cubemap_with_named_faces() {
    local face value=0
    echo 'uniform float v; void main() { gl_FragColor = vec4(v / 5.0); }' >flat.frag
    for face in px nx py ny pz nz; do
        glsl2cuda-run render flat.frag --backend cpu --size 4x4 --set v=$((value++)) -o sky_$face.png
    done
    gives "0.2 0.4 0.8 1" a.glsl <<'END'
#iChannel0 "file://sky_{}.png"
#iChannel0::Type "CubeMap"
float at(float x, float y, float z) { return texture(iChannel0, vec3(x, y, z)).r; }
void mainImage(out vec4 c, vec2 p) { c = vec4(at(-1., 0., 0.), at(0., 1., 0.), at(0., 0., 1.), at(0., 0., -1.)); }
END
}

test_glslify_keeps_modules_apart() {
    mkdir -p node_modules/two-tools src
    printf '%s\n' 'float helper() { return 1.0; }' 'float get() { return helper(); }' \
        '#pragma glslify: export(get)' >src/one.glsl
    printf '%s\n' "#pragma glslify: unit = require('../../src/one')" \
        'float helper() { return 2.0 * unit(); }' 'float get() { return helper() * SCALE; }' \
        '#pragma glslify: export(get)' >node_modules/two-tools/index.glsl
    gives "1 6 10 4" src/a.frag <<'END'
const float five = 5.0;
#pragma glslify: one = require(./one.glsl)
#pragma glslify: six = require(two-tools, SCALE = 3.0)
#pragma glslify: ten = require("two-tools", SCALE = five)
float helper() { return 4.0; }
void main() { gl_FragColor = vec4(one(), six(), ten(), helper()); }
END
}

check_each_function test_
finish
