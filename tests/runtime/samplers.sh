#!/bin/bash
# Each kind of sampler, filter and wrap mode gives the GL driver's picture.
source "$(dirname "$0")/helpers.sh"

# Smooth, since drivers choose levels and weights roughly, but different in every direction.
image 'vec2 u = p / iResolution.xy;
       c = .5 + .5 * sin(vec4(6.283 * u, 12.566 * (u.x + u.y), 0) + iTime);' >paint.glsl
render paint.glsl -o picture.png --size 32x16
render paint.glsl -o odd.png --size 37x23
for face in 0 1 2 3 4 5; do
    render paint.glsl -o "sky${face/[1-5]/_$face}.png" --size 16x16 --time $face
done
mv sky0.png sky.png
{
    printf 'BIN\0\10\0\0\0\4\0\0\0\4\0\0\0\2\0\0\0'
    for ((i = 0; i < 128; i++)); do
        printf -v texel '\\x%02x\\x%02x' $((i % 8 * 20 + i / 32 * 30)) $((i / 8 % 4 * 80))
        printf "$texel"
    done
} >volume.bin

matches_gl() {
    render "$@" -o ours.npy --size 63x47 &&
        backend=gl render "$@" -o gl.npy --size 63x47 && alike ours.npy gl.npy 0.04 97
}

# each_setting TYPE FILE EXPRESSION: the four channels hold the file, with different settings, in
# stripes. The expression samples `s` at `u`, which runs well past 0 and 1.
each_setting() {
    local type=$1 file=$2 code="vec2 u = p / iResolution.xy * 3.1 - 1.03;" channel filter
    for channel in 0 1 2 3; do
        code+=" vec4 c$channel = ${3//\(s,/(iChannel$channel,};"
    done
    code+=" int k = int(p.y) / 2 % 4; c = k == 0 ? c0 : k == 1 ? c1 : k == 2 ? c2 : c3;"
    for filter in nearest linear mipmap; do
        shadertoy "$(pass image $IMAGE "$(image "$code")" \
            "$(input 0 "$type" 1 "$file" $filter repeat true)" \
            "$(input 1 "$type" 1 "$file" $filter clamp true)" \
            "$(input 2 "$type" 1 "$file" $filter repeat false)" \
            "$(input 3 "$type" 1 "$file" $filter clamp false)")" >settings.json
        echo "$filter"
        matches_gl settings.json || return
    done
}

pictures() { each_setting texture picture.png 'texture(s, u * vec2(1. + p.x / 40., 1))'; }
odd_pictures() { each_setting texture odd.png 'textureLod(s, u, p.x / 20.)'; }
cubemaps() { each_setting cubemap sky.png 'texture(s, vec3(sin(u.x * 2.), u.y * 2. - 1., cos(u.x * 2.)))'; }
volumes() { each_setting volume volume.bin 'textureLod(s, vec3(u, u.x * .37 + u.y * .21), p.x / 30.)'; }

buffers() {
    local filter
    for filter in nearest linear mipmap; do
        shadertoy "$(pass image $IMAGE "$(image 'c = texture(iChannel0, p / 27.3 - .4);')" \
            "$(input 0 buffer $A a $filter repeat)")" "$(pass buffer $A "$(<paint.glsl)")" >buffer.json
        matches_gl buffer.json || return
    done
}

# declared TYPE FILE EXPRESSION: a sampler that the shader declares itself.
declared() {
    echo "#version 330
        uniform $1 s; out vec4 c;
        void main() { vec2 u = gl_FragCoord.xy / vec2(63.7, 47.3); c = vec4($3); }" >declared.frag
    echo "$1"
    matches_gl declared.frag --channel0 "$2"
}

other_kinds() {
    declared sampler1D picture.png 'texture(s, u.x)' &&
        declared sampler1DArray picture.png 'texture(s, u * vec2(1, 15))' &&
        declared sampler2DRect picture.png 'texture(s, u * 30.)' &&
        declared sampler2DArray volume.bin 'texture(s, vec3(u, u.x * 4.))' &&
        declared usampler2D picture.png 'vec4(texture(s, u)) / 255.' &&
        declared isampler3D volume.bin 'vec4(texelFetch(s, ivec3(u * 4., u.x * 3.), 0)) / 255.' &&
        declared sampler2DShadow picture.png 'texture(s, vec3(u, .4))'
}

files_choose_shapes() {
    image 'c = texture(iChannel0, vec3(p - 30., 9)) * texture(iChannel1, vec3(p / 60., .3));' >shapes.glsl
    matches_gl shapes.glsl --channel0 sky.png --channel1 volume.bin
}

if can_render gl samplers; then
    on_backends "cpu cuda" "pictures" pictures
    if grep -q '^gl .*Mesa' <<<"$devices"; then
        on_backends "cpu cuda" "mipmaps of odd sizes" odd_pictures
    else
        skip "mipmaps of odd sizes" "drivers shrink these in different ways, and we follow Mesa"
    fi
    on_backends "cpu cuda" "cubemaps" cubemaps
    on_backends "cpu cuda" "volumes" volumes
    on_backends "cpu cuda" "buffers" buffers
    on_backends "cpu cuda" "1D, array, rectangle, integer and shadow samplers" other_kinds
    on_backends "cpu cuda" "a plain file's channels take the shapes of their files" files_choose_shapes
fi
finish
