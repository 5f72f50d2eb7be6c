# Drives the viewer's real window under Xvfb, on the cpu back end, and checks its pixels.
source "$(dirname "$0")/helpers.sh"

test_first_picture_and_odd_size() {
    bytes 'mod(floor(p.x), 256.)' 'mod(floor(p.y), 256.)' 'mod(iResolution.x, 256.)' >a.glsl
    view a.glsl
    shows 0 0 002b90
    shows 399 299 8f0090
    says 'display: frames are copied'
    xdotool windowsize "$window" 333 201
    shows 332 200 4c004d
    shows 0 0 00c84d
    xdotool key s
    says 'saved a-001.png'
    render a.glsl --size 333x201 -o rendered.png
    same_picture a-001.png rendered.png
    quits
}

test_quitting_while_media_load_is_no_error() {
    mkdir tools
    printf '#!/bin/sh\ntouch decoding; sleep 3; head -c 4096 /dev/zero\n' >tools/ffmpeg
    chmod +x tools/ffmpeg
    touch slow.wav
    image 'c = texture(iChannel0, p);' >a.glsl
    PATH=$PWD/tools:$PATH view a.glsl --channel0 slow.wav
    eventually test -e decoding
    quits
}

test_mouse() {
    bytes iMouse.x iMouse.y 'abs(iMouse.z) + (iMouse.z > 0. ? 128. : 0.) + float(iMouse.w > 0.)' >a.glsl
    view a.glsl
    xdotool mousemove 16 267 mousedown 1
    shows 5 5 102090
    xdotool mousemove 48 235
    shows 5 5 304090
    xdotool mouseup 1 mousemove 100 100
    shows 5 5 304010
}

test_pointer_of_other_dialects_needs_no_button() {
    echo 'uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse / 255., 1, 1); }' >a.frag
    view a.frag
    shows 5 5 0000ff
    xdotool mousemove 16 267
    shows 5 5 1020ff
}

test_keyboard() {
    {
        echo '#iChannel0 "keyboard"'
        echo '#define KEY(row) texelFetch(iChannel0, ivec2(81, row), 0).r'
        image 'c = vec4(KEY(0), KEY(2), 1, 1);'
    } >a.glsl
    view a.glsl
    shows 5 5 0000ff
    xdotool keydown q
    shows 5 5 ffffff
    xdotool keyup q
    shows 5 5 00ffff
    quits
}

test_transport() {
    bytes 'iTime * 10.' iFrame 255 >a.glsl
    view a.glsl --paused --time 2 --fps 10
    shows 5 5 1400ff
    xdotool key period period period comma
    shows 5 5 1602ff
    xdotool key Right
    shows 5 5 2002ff
    xdotool key r
    shows 5 5 0000ff
    xdotool mousemove 200 271 mousedown 1 mousemove 399 271 mouseup 1
    shows 5 5 ff00ff
    xdotool key r
    shows 5 5 0000ff
    xdotool key space
    shows 5 5 '[1-f]???ff'
    xdotool key b
    shows 5 5 '00??ff'
}

test_reload_of_files_includes_and_media() {
    echo '#define GREEN 0.' >green.glsl
    bytes 1 2 3 >paint.glsl
    render paint.glsl -o blue.png
    scene() {
        echo '#include "green.glsl"'
        bytes "$1" GREEN 'texture(iChannel0, vec2(0)).b * 255.'
    }
    scene 16 >a.glsl
    view a.glsl --paused --channel0 blue.png
    shows 5 5 100003
    scene 32 >a.glsl
    shows 5 5 200003
    scene 48 >a.tmp
    mv a.glsl a.glsl~
    mv a.tmp a.glsl
    shows 5 5 300003
    echo '#define GREEN 64.' >green.glsl
    shows 5 5 304003
    bytes 1 2 80 >paint.glsl
    render paint.glsl -o blue.png
    shows 5 5 304050
    quits
}

test_broken_save_keeps_the_picture_and_shows_the_error() {
    bytes 0 0 255 >a.glsl
    view a.glsl
    shows 14 30 0000ff
    bytes 0 absent 255 >a.glsl
    shows 14 30 ff7f7f
    says "a.glsl:1:.*absent"
    colour_is 5 250 0000ff
    { echo '#include "later.glsl"' && bytes 0 GREEN 0; } >a.glsl
    says later.glsl
    echo '#define GREEN 255' >later.glsl
    shows 14 30 00ff00
    quits
}

test_endless_loop_neither_freezes_the_window_nor_blocks_its_mend() {
    bytes 0 0 255 >a.glsl
    view a.glsl --timeout 0
    shows 5 5 0000ff
    image 'c = vec4(0); while (p.x > 0.) c.r++;' >a.glsl
    says reloaded
    xdotool key F1
    shows 15 150 '1?1?3?'
    bytes 0 255 0 >a.glsl
    shows 5 5 00ff00
    quits
}

test_chain() {
    bytes 400 0 0 >scene.glsl
    image 'c = texture(iChannel0, vec2(.5)) / 4. + vec4(0, 1, 0, 0);' >dim.glsl
    cat >swap.cu <<'END'
GLSL_FN bool shade(const Uniforms &uniform, glsl::vec2 coord, glsl::vec4 &color) {
    color = texture(uniform.iChannel0, coord / uniform.iResolution.xy()).bgra();
    return true;
}
END
    view scene.glsl dim.glsl swap.cu --paused
    shows 5 5 00ff64
    xdotool key 2
    shows 5 5 0000ff
    xdotool key shift+2
    shows 5 5 64ff00
    xdotool key shift+2 2
    shows 5 5 00ff64
    bytes 800 0 0 >scene.glsl
    shows 5 5 00ffc8
    quits
}

test_uniform_is_dragged_and_outlives_a_reload() {
    scene() {
        echo "#iUniform float level = $1"
        image "c = vec4(level, $2, 1, 1);"
    }
    scene 0.2 0 >a.glsl
    view a.glsl --paused --overlay
    shows 5 5 3300ff
    xdotool mousemove 240 53 mousedown 1 mousemove 500 53 mouseup 1
    shows 5 5 ff00ff
    says "set 'level=1"
    scene 0.2 1 >a.glsl
    shows 5 5 ffffff
    scene 0.4 1 >a.glsl
    shows 5 5 66ffff
}

# The driver is not given calls of debugPrintfEXT, so one with a side effect makes the two differ.
test_split_difference_and_printing() {
    {
        echo '#extension GL_EXT_debug_printf : require'
        image 'c = vec4(0, 0, 1, 1); if (p.y > 150.) debugPrintfEXT("%.1v2f %.0f", p, c.r = 1.);'
    } >a.glsl
    view a.glsl --paused
    shows 390 5 ff00ff
    xdotool mousemove 10 20 click 3
    eventually grep -qx '10.5, 279.5 1' output
    xdotool key v
    shows 390 5 0000ff
    colour_is 150 5 ff00ff
    xdotool mousemove 200 50 mousedown 1 mousemove 100 50 mouseup 1
    shows 150 5 0000ff
    xdotool key d
    shows 5 5 ffffff
    colour_is 5 160 000000
    quits
    (($(wc -l <output) == 1))
}

# Whether the stereo floats that SDL has played include this pair.
has_played() {
    od -An -tf4 -w8 heard.raw | grep -qE "^ *$1 +$2\$"
}

test_sound_pass_and_music_are_heard() {
    ffmpeg -v error -f lavfi -i 'aevalsrc=0.125|0.25:d=1' -c:a pcm_f32le music.wav
    shadertoy "$(pass image $IMAGE "$(image 'c = texture(iChannel0, p);')" "$(input 0 music 1 music.wav)")" \
        "$(pass sound 38 'vec2 mainSound(int s, float t) { return vec2(.5, -.5); }')" >a.json
    export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw
    view a.json
    eventually has_played 0.625 -0.25
    quits
}

test_bad_starts() {
    bytes 0 0 0 >a.glsl
    fails() {
        local status=0
        glsl2cuda-run view --backend cpu "${@:3}" 2>log || status=$?
        ((status == $1)) && grep -q -- "$2" log
    }
    DISPLAY= XDG_RUNTIME_DIR=$PWD fails 3 'cannot open a window' a.glsl
    start_server
    fails 1 'cannot read absent.glsl' absent.glsl
    fails 1 "no uniform 'tint'" a.glsl --set tint=1
    fails 2 "'split' or 'difference'" a.glsl --against-gl both
    render a.glsl -o input.png
    fails 1 'is an input' a.glsl --channel0 input.png --size 8x8 --frames 1 -o input.png
    image 'while (p.x > 0.) c.r++;' >endless.glsl
    fails 3 'loop endlessly' endless.glsl --size 8x8 --frames 1 --timeout 0.1
}

if command -v Xvfb >/dev/null && command -v xdotool >/dev/null; then
    check_each_function test_
else
    skip "the viewer's window" "Xvfb and xdotool are needed"
fi
finish
