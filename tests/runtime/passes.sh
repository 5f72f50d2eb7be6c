#!/bin/bash
# The pass graph, uniforms and chains give the values that ShaderToy's rules call for.
source "$(dirname "$0")/helpers.sh"

fetch() {
    echo "texelFetch(iChannel$1, ivec2(p), 0)"
}

frame_uniforms() {
    image 'c = p.x < 1. ? vec4(p, iResolution.xy) : p.x < 2. ? vec4(iTime, iTimeDelta, iFrame, iFrameRate)
             : p.x < 3. ? iMouse : iDate;' >uniforms.glsl
    render uniforms.glsl -o out.npy --size 4x3 --time 2 --fps 10 --frames 6 --mouse 3,1 \
        --date 2024-03-05T01:00:30 &&
        pixel_is out.npy 0 "0.5 2.5 4 3" && pixel_is out.npy 1 "2.5 0.1 5 10" &&
        pixel_is out.npy 2 "3 1 3 -1" && pixel_is out.npy 3 "2024 2 5 3632.5"
}

# B runs before A, since it comes first in the file.
pass_order() {
    shadertoy \
        "$(pass image $IMAGE "$(image "c = vec4($(fetch 0).xy, $(fetch 1).xy);")" \
            "$(input 0 buffer $A a)" "$(input 1 buffer $B b)")" \
        "$(pass buffer $B "$(image "c = vec4($(fetch 0).x + 10., $(fetch 1).x, 0, 0);")" \
            "$(input 0 buffer $B b)" "$(input 1 buffer $A a)")" \
        "$(pass buffer $A "$(image "c = vec4($(fetch 0).x + 1., $(fetch 1).x, 0, 0);")" \
            "$(input 0 buffer $A a)" "$(input 1 buffer $B b)")" >order.json
    render order.json -o out.npy --frames 3 && pixel_is out.npy 5 "3 30 30 2"
}

discarded_pixels() {
    shadertoy \
        "$(pass image $IMAGE "$(image "if (iFrame == 3 && p.x < 1.) discard;
            c = vec4($(fetch 0).x, iFrame, 0, 1);")" "$(input 0 buffer $A a)")" \
        "$(pass buffer $A "$(image 'if (iFrame == 3) discard; c = vec4(iFrame + 10);')")" >discard.json
    render discard.json -o out.npy --frames 4 &&
        pixel_is out.npy 0 "12 2 0 1" && pixel_is out.npy 1 "11 3 0 1"
}

cube_pass() {
    shadertoy \
        "$(pass image $IMAGE "$(image 'c = textureLod(iChannel0, vec3(p.x - 2., 2. - p.y, 1), 0.);')" \
            "$(input 0 cubemap $CUBE cube linear)")" \
        "$(pass cubemap $CUBE 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {
            c = vec4(d / abs(d.z), iResolution.x); }')" >cube.json
    render cube.json -o out.npy && pixel_is out.npy 0 "-1.5 -1.5 1 1024" 0.01 &&
        pixel_is out.npy 10 "0.5 0.5 1 1024" 0.01
}

buffer_mipmaps() {
    shadertoy \
        "$(pass image $IMAGE "$(image 'c = textureLod(iChannel0, vec2(.5), 9.);')" \
            "$(input 0 buffer $A a mipmap)")" \
        "$(pass buffer $A "$(image 'c = vec4(p, iFrame, p.x * p.x);')")" >mean.json
    render mean.json -o out.npy --frames 2 && pixel_is out.npy 0 "2 2 1 5.25"
}

frame_ranges() {
    rm -rf whole part
    render order.json -o whole/%03d.npy --frames 5 &&
        render order.json -o part/%03d.npy --first-frame 3 --frames 2 &&
        [[ $(echo part/*) == "part/003.npy part/004.npy" ]] &&
        cmp whole/003.npy part/003.npy && cmp whole/004.npy part/004.npy &&
        pixel_is part/004.npy 0 "5 50 50 4"
}

cat >own.frag <<'GLSL'
#version 330
struct Light { vec3 color; bool on; };
uniform Light lights[2];
uniform float weights[3] = float[](1., 2., 3.);
uniform mat2 turn;
uniform int count = 7;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
void main() {
    first = vec4(lights[1].on ? lights[1].color.yz : vec2(0), weights[1], weights[2]);
    second = vec4(turn[1], count, gl_FragCoord.y);
}
GLSL

own_uniforms() {
    render own.frag -o out.npy --set 'lights[1].color=0.5' --set 'lights[1].on=true' \
        --set 'weights[2]=9' && pixel_is out.npy 0 "0.5 0.5 2 9" &&
        render own.frag -o out.npy --set turn=1,2,3,4 --out-variable second &&
        pixel_is out.npy 0 "3 4 7 3.5"
}

bad_settings() {
    refuses 1 "no uniform 'wieghts'*weights" own.frag -o out.npy --set wieghts=1 &&
        refuses 1 "no uniform" own.frag -o out.npy --set 'weights[3]=1' &&
        refuses 1 "takes 4 values" own.frag -o out.npy --set turn=1,2 &&
        refuses 1 "cannot hold 1.5" own.frag -o out.npy --set count=1.5 &&
        refuses 2 "NAME=V" own.frag -o out.npy --set count=many &&
        refuses 1 "first second" own.frag -o out.npy --out-variable third
}

image 'c = vec4(p, -5, 7);' >scene.glsl
image 'c = 2. * texture(iChannel0, p / iResolution.xy) + iChannelResolution[0].x;' >double.glsl
cat >grade.cu <<'CUDA'
GLSL_FN bool shade(const Uniforms &uniform, glsl::vec2 coord, glsl::vec4 &color) {
    color = texelFetch(uniform.iChannel0, glsl::ivec2(coord), 0) + uniform.iTime;
    return true;
}
CUDA

chains() {
    render scene.glsl double.glsl -o out.npy && pixel_is out.npy 0 "5 11 -6 18"
}

hand_written_stages() {
    render scene.glsl grade.cu double.glsl -o out.npy --time 1 && pixel_is out.npy 0 "7 13 -4 20" &&
        printf '\n\nnonsense\n' >broken.cu && refuses 1 "broken.cu?3" scene.glsl broken.cu -o out.npy
}

# Samples 44100 and 300000 lie in different blocks.
sound() {
    shadertoy "$(pass image $IMAGE "$(image 'c = vec4(1);')")" \
        "$(pass sound 38 'vec2 mainSound(int s, float t) { return vec2(s % 100 == 0 ? 3. : 0., -t / 8.); }')" \
        >sound.json
    render sound.json -o out.wav --duration 7 && (($(stat -c %s out.wav) == 44 + 7 * 44100 * 4)) &&
        [[ $(od -An -td2 -j$((44 + 44100 * 4)) -N4 out.wav) =~ 32767\ +-409[67]$ ]] &&
        [[ $(od -An -td2 -j$((44 + 300001 * 4)) -N4 out.wav) =~ \ 0\ +-2786[45]$ ]]
}

# 4097 x 600 floats take two strips, whose seam must not show in a derivative.
strips() {
    image 'c = vec4(p, dFdy(p.y * p.y), 1);' >strips.glsl
    render strips.glsl -o out.npy --size 4097x601 || return
    local row
    for row in 0 511 512 600; do
        { head -c128 out.npy && tail -c+$((129 + ((600 - row) * 4097 + 4096) * 16)) out.npy | head -c16; } >one.npy
        pixel_is one.npy 0 "4096.5 $row.5 $((row / 2 * 4 + 2)) 1" || return
    done
}

# Feedback, a cubemap pass, mipmaps, derivatives and discard, all at once.
shadertoy \
    "$(pass image $IMAGE "$(image 'if (p.x < 3. && iFrame > 0) discard;
        c = texture(iChannel0, p / 9.) + texture(iChannel1, vec3(p - 30., 9)) + dFdx(p.x);')" \
        "$(input 0 buffer $A a mipmap repeat)" "$(input 1 cubemap $CUBE cube mipmap)")" \
    "$(pass buffer $A "$(image 'c = fract(texture(iChannel0, p / 70.) + sin(p.xyxy + iTime));')" \
        "$(input 0 buffer $A a mipmap repeat)")" \
    "$(pass cubemap $CUBE 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {
        c = texture(iChannel0, d.xy); }' "$(input 0 buffer $A a mipmap repeat)")" >everything.json

device_memory() {
    "$BUILD_DIR/tests/runtime/cuda_stream" everything.json
}

sanitized() {
    compute-sanitizer --error-exitcode 1 --leak-check full \
        glsl2cuda-run render --backend cuda everything.json -o out.png --size 67x35 --frames 3
}

on_backends "cpu cuda gl" "the frame's uniforms" frame_uniforms
on_backends "cpu cuda gl" "buffers run in the file's order, with feedback" pass_order
on_backends "cpu cuda gl" "discard keeps an older frame's pixel" discarded_pixels
on_backends "cpu cuda gl" "the cubemap pass" cube_pass
on_backends "cpu cuda gl" "a buffer's mipmaps follow each frame" buffer_mipmaps
on_backends "cpu cuda" "a range of frames equals that part of a whole run" frame_ranges
on_backends "cpu cuda gl" "--set and --out-variable" own_uniforms
check "bad settings are explained" bad_settings
on_backends "cpu cuda gl" "a chain hands on floats" chains
on_backends "cpu cuda" "a hand-written stage" hand_written_stages
on_backends "cpu cuda gl" "the sound pass" sound
on_backends "cpu cuda" "a large still comes in strips" strips
on_backends cuda "5000 frames into the caller's device memory, which stays flat" device_memory
if command -v compute-sanitizer >/dev/null; then
    on_backends cuda "compute-sanitizer finds nothing" sanitized
else
    skip "compute-sanitizer finds nothing" "it is not installed"
fi
finish
