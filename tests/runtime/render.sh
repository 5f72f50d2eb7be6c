#!/bin/bash
# render's files and media, and how it ends when something is wrong.
source "$(dirname "$0")/helpers.sh"

image 'c = vec4(p.y > 2. ? 2. : -1., .5, iTime, .25);' >plain.glsl
image 'c = texture(iChannel0, p / iResolution.xy);' >show.glsl
image 'for (float x = p.x; x > 0.; x += 1.) c.x += 1.;' >endless.glsl
render plain.glsl -o plain.png

with_input() {
    shadertoy "$(pass image $IMAGE "$(<show.glsl)" "$(input 0 "$1" 1 "$2")")"
}

leaves_nothing() {
    [[ -z $(find . -name '.part-*') ]]
}

png_values() {
    render show.glsl --channel0 plain.png -o out.npy && pixel_is out.npy 0 "1 0.502 0 1" &&
        pixel_is out.npy 15 "0 0.502 0 1"
}

media_folders() {
    mkdir -p shaders media && cp plain.png media/a.png && with_input texture /media/a/a.png >shaders/a.json &&
        refuses 1 "a.png*--media" shaders/a.json -o out.npy &&
        render shaders/a.json --media media -o out.npy && pixel_is out.npy 0 "1 0.502 0 1" &&
        mv media/a.png shaders && render shaders/a.json -o out.npy
}

paths_stay_inside() {
    ln -s ../plain.png shaders/link.png
    local path
    for path in ../plain.png "$PWD/plain.png" /media/../../plain.png link.png; do
        with_input texture "$path" >shaders/escape.json
        refuses 1 "--media" shaders/escape.json --media media -o out.npy || return
    done
}

corrupt_media() {
    head -c 50 plain.png >cut.png && printf 'BIN\0short' >cut.bin &&
        refuses 1 "cut.png is not a readable picture" show.glsl --channel0 cut.png -o out.npy &&
        with_input volume cut.bin | sed 's|p / iResolution.xy|p.xyx|' >volume.json &&
        refuses 1 "cut.bin is not a readable volume" volume.json -o out.npy &&
        refuses 1 "absent.png" show.glsl --channel0 absent.png -o out.npy
}

live_inputs() {
    with_input mic /presets/mic.png >mic.json
    render mic.json -o out.npy 2>said && grep -e 'silent.*--channel0' said &&
        pixel_is out.npy 0 "0.502 0 0 1" && pixel_is out.npy 15 "0 0 0 1"
}

not_shaders() {
    echo '{"Error": "Shader not found"}' >error.json && echo '[]' >empty.json &&
        refuses 1 "Shader not found" error.json -o out.npy && refuses 1 empty.json empty.json -o out.npy &&
        refuses 1 "absent.glsl" absent.glsl -o out.npy
}

usage() {
    refuses 2 "-o" plain.glsl && refuses 2 ".png" plain.glsl -o out.txt &&
        refuses 2 "WIDTHxHEIGHT" plain.glsl -o out.png --size 12 &&
        refuses 2 "32768" plain.glsl -o out.png --size 32769x1 &&
        refuses 2 "cuda, cpu or gl" plain.glsl -o out.png --backend vulkan &&
        refuses 2 "YYYY" plain.glsl -o out.png --date 2023-02-30 &&
        refuses 1 "no Sound pass" plain.glsl -o out.wav
}

too_large() {
    (ulimit -v 2000000 && refuses 1 "memory*--size" plain.glsl show.glsl -o out.png --size 32768x32768) &&
        leaves_nothing
}

inputs_are_spared() {
    cp plain.png frame-1.png && ln -f frame-1.png alias.png &&
        refuses 1 "is an input" show.glsl --channel0 frame-1.png -o alias.png &&
        refuses 1 "is an input" show.glsl --channel0 frame-1.png --frames 2 -o frame-%d.png &&
        cmp plain.png frame-1.png
}

cubemap_faces_are_spared() {
    local face
    for face in px nx py ny pz nz; do
        cp plain.png "named_$face.png" || return
    done
    {
        printf '%s\n' '#iChannel0 "file://named_{}.png"' '#iChannel0::Type "CubeMap"'
        image 'c = texture(iChannel0, vec3(p, 1));'
    } >named.glsl
    render named.glsl -o named.png &&
        refuses 1 "is an input" named.glsl -o named_nz.png && cmp plain.png named_nz.png
}

full_disk() {
    cp plain.png kept.npy &&
        (ulimit -f 64 && refuses 1 "cannot write kept.npy" plain.glsl -o kept.npy --size 256x256) &&
        cmp plain.png kept.npy && leaves_nothing
}

time_out() {
    cp plain.png kept.png && refuses 3 "endlessly*--timeout" endless.glsl -o kept.png --timeout 0.2 &&
        image 'for (;;) c.x += dFdx(c.y);' >quads.glsl &&
        refuses 3 "endlessly*--timeout" quads.glsl -o kept.png --timeout 0.2 &&
        cmp plain.png kept.png && leaves_nothing
}

# Like c++, this compiler leaves the work to another process.
compiler_time_out() {
    printf '#!/bin/sh\nsleep 1000 &\necho $! >worker\nwait\n' >endless-c++ && chmod +x endless-c++ &&
        GLSL2CUDA_CXX=$PWD/endless-c++ refuses 3 "compiling*timed out after 10 s*--timeout" \
            plain.glsl -o out.png --timeout 1 &&
        [[ -s worker ]] && ! grep '^State:.[^Z]' "/proc/$(<worker)/status"
}

interrupt() {
    glsl2cuda-run render --backend cpu endless.glsl -o kept.png &
    while leaves_nothing && kill -0 $!; do sleep 0.05; done
    kill -INT $!
    wait $!
    (($? == 130)) && cmp plain.png kept.png && leaves_nothing
}

missing_tools() {
    local program
    program=$(command -v glsl2cuda-run)
    PATH=/nowhere "$program" render --backend cpu plain.glsl -o out.mp4 2>&1 | grep 'ffmpeg: install' &&
        GLSL2CUDA_CXX=/nowhere/c++ refuses 3 "install g++" plain.glsl -o out.png && leaves_nothing
}

named_backend_is_kept() {
    CUDA_VISIBLE_DEVICES= backend=cuda refuses 3 error plain.glsl -o out.png &&
        CUDA_VISIBLE_DEVICES= backend=auto render plain.glsl -o out.png 2>said &&
        grep 'using the cpu' said
}

cache() {
    [[ $(stat -c %a cache/glsl2cuda) == 700 ]] || return
    local entry
    PATH=$BUILD_DIR render plain.glsl -o out.png || return # no compiler is needed
    for entry in cache/glsl2cuda/*/*; do
        printf rubbish | dd of="$entry" bs=1 seek=4000 conv=notrunc status=none
    done
    render plain.glsl -o one.png &
    render plain.glsl -o two.png && wait $! && cmp one.png plain.png && cmp two.png plain.png &&
        XDG_CACHE_HOME=/dev/null/none render plain.glsl -o out.png
}

cache_is_bounded() {
    local digit
    for digit in {0..9} {a..f}; do
        mkdir -p cache/glsl2cuda/$digit && truncate -s 17M cache/glsl2cuda/$digit/old &&
            touch -d yesterday cache/glsl2cuda/$digit/old
    done
    render plain.glsl -o out.png --math exact && (($(find cache -name old | wc -l) == 15))
}

# A second of video whose blue is the time, read back at 0.5 s, and at 2.3 s after two loops.
video() {
    local film="-odd name.mkv"
    local watch=(show.glsl --channel0 "$film" --size 33x17)
    render plain.glsl -o "$film" --size 33x17 --fps 10 --frames 10 &&
        render "${watch[@]}" -o out.npy --time 0.5 && pixel_is out.npy 0 "1 0.5 0.5 1" 0.03 &&
        render "${watch[@]}" -o out.npy --time 2.3 && pixel_is out.npy 0 "1 0.5 0.3 1" 0.03 &&
        render "${watch[@]}" -o seen-%d.npy --time 0.8 --fps 10 --frames 4 &&
        pixel_is seen-1.npy 0 "1 0.5 0.9 1" 0.03 && pixel_is seen-3.npy 0 "1 0.5 0.1 1" 0.03 &&
        echo rubbish >bad.mp4 && refuses 1 "cannot decode bad.mp4" show.glsl --channel0 bad.mp4 -o out.npy
}

# A tone on bin 100 with amplitude 0.01 is at 20 log10(0.01 * 0.42 / 2) = -53.6 dB, or level 169.
music() {
    echo 'vec2 mainSound(int s, float t) { return vec2(.01 * sin(float(s * 100 % 2048) * 6.283185 / 2048.)); }' >tone.glsl
    image 'c = vec4(texelFetch(iChannel0, ivec2(100, 0), 0).x, texelFetch(iChannel0, ivec2(300, 0), 0).x,
                    iChannelTime[0], iChannelResolution[0].x);' >spectrum.glsl
    render tone.glsl -o tone.wav --duration 2 &&
        render spectrum.glsl --channel0 tone.wav --time 3.5 -o out.npy &&
        pixel_is out.npy 0 "0.663 0 1.5 512" 0.006 &&
        render spectrum.glsl --channel0 tone.wav --frames 3 -o sung.mp4 &&
        ffmpeg -v error -i sung.mp4 -map 0:a -f null -
}

bench() {
    mkdir -p set && cp plain.glsl set && with_input texture absent.png >set/absent.json &&
        glsl2cuda-run bench set --backend "$backend" --size 64x64 >table && cat table &&
        grep -q '^1 measured, 0 failed, 1 skipped' table &&
        grep -q '^against exact.*1 of 1 pictures agree' table &&
        { is_absent gl || (($(grep -c '1 of 1 pictures agree' table) == 3)); }
}

on_backends "cpu cuda" "a PNG is clamped, rounded, opaque and the right way up" png_values
check "media come from --media or from beside the shader" media_folders
check "a path in an export leads nowhere else" paths_stay_inside
check "corrupt and absent media are named" corrupt_media
check "a live input is silent, with a note" live_inputs
check "files that are not shaders" not_shaders
check "bad usage" usage
check "a size that does not fit in memory" too_large
check "an input is never overwritten" inputs_are_spared
check "the output never replaces a face of a cubemap" cubemap_faces_are_spared
check "a full disk keeps the old file" full_disk
check "an endless shader times out" time_out
check "so does an endless compiler, with its children" compiler_time_out
check "Ctrl-C keeps the old file" interrupt
check "missing tools are named" missing_tools
check "only auto falls back to the cpu" named_backend_is_kept
check "the cache is private, shared and proof against damage" cache
check "the cache is bounded" cache_is_bounded
on_backends "cpu cuda" "bench" bench
if command -v ffmpeg >/dev/null; then
    check "video out and in" video
    check "music's spectrum" music
else
    skip "video and music" "no ffmpeg"
fi
finish
