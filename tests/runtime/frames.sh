# Pictures and raw streams in and out, `filter`, and supersampling. Little of this needs ffmpeg.
source "$(dirname "$0")/helpers.sh"

image 'c = texture(iChannel0, p / iResolution.xy);' >show.glsl
image 'c = vec4(.8, .4, .2, .4);' >flat.glsl
image 'c = vec4(p / iResolution.xy, float(iFrame) / 10., .5);' >ramp.glsl
image 'c = vec4(vec3(p.x < iResolution.x * (.375 + iTime)), 1);' >edge.glsl
show=$PWD/show.glsl flat=$PWD/flat.glsl ramp=$PWD/ramp.glsl edge=$PWD/edge.glsl

# noise HEADER BYTES FRAMES [MASK]: YUV4MPEG2 of any samples. The mask is for every second byte.
noise() {
    echo "YUV4MPEG2 $1"
    awk -v bytes="$2" -v frames="$3" -v mask="${4-256}" 'BEGIN {
        for (frame = 0; frame < frames; frame++) {
            print "FRAME"
            for (i = 0; i < bytes; i++) printf "%c", int(rand() * (i % 2 ? mask : 256))
        } }'
}

# npy TYPE ORDER SHAPE BYTES
npy() {
    printf "\x93NUMPY\1\0\x76\0%-117s\n$4" "{'descr': '$1', 'fortran_order': $2, 'shape': ($3), }"
}

# Most such samples lie outside RGB's range.
any_samples_come_back() {
    local header bytes mask
    while IFS=, read -r header bytes mask; do
        noise "$header" "$bytes" 7 "$mask" >in.y4m
        filter - "$show" -o - <in.y4m | cmp - in.y4m || return
    done <<'END'
W134 H10 F25:1 Ip A1:1 C420mpeg2,2010,256
W133 H9 F30000:1001 It A4:3 C420jpeg XCOLORRANGE=FULL,1867,256
W134 H10 F50:1 Ip A1:1 C420p10 XCOLORRANGE=LIMITED,4020,4
W7 H3 F24:1 Ip A1:1 C422p10,90,4
W1 H1 F24:1 Ip A1:1 C444p12,6,16
END
}

# Limited range: black is 16 and white 235. BT.601's red is (81, 90, 240).
yuv_has_the_standard_values() {
    image 'c = vec4(9, -1, 0, 1);' >red.glsl
    [[ $(render red.glsl --size 2x2 --frames 1 --fps 30000/1001 -o - | tee red.y4m | tail -c 6 | od -An -tu1 | xargs) == '81 81 81 81 90 240' ]] &&
        grep -qa ' F30000:1001 ' red.y4m &&
        filter red.y4m "$show" -o red-%d.npy && pixel_is red-0.npy 3 "1 0 0 1" 0.004 &&
        filter red.y4m "$show" --matrix bt709 -o red-%d.npy && pixel_is red-0.npy 3 "1 0.094 0 1" 0.004
}

# Half of white is 0.735 in sRGB.
samples_meet_in_linear_light() {
    render "$edge" --samples 4 -o out.npy && pixel_is out.npy 0 "1 1 1 1" 0 &&
        pixel_is out.npy 1 "0.735 0.735 0.735 1" && pixel_is out.npy 2 "0 0 0 1" 0 &&
        render "$edge" --fps 1 --shutter 0.5,4 -o out.npy && pixel_is out.npy 2 "0.735 0.735 0.735 1" &&
        image 'c = p.x < 1. ? vec4(9, 0, 0, 1) : vec4(0, 1, 0, 0);' >cover.glsl &&
        render cover.glsl --samples 3 --alpha -o out.png && filter out.png "$show" -o out.npy &&
        pixel_is out.npy 0 "1 0 0 0.502"
}

feedback_steps_once_a_frame() {
    local fetch='texelFetch(iChannel0, ivec2(p), 0)'
    shadertoy "$(pass buffer $A "$(image "c = $fetch + .125;")" "$(input 0 buffer $A '')")" \
        "$(pass image $IMAGE "$(image "c = vec4($fetch.x, iTime < 2.5, iResolution.x / 16., 1);")" "$(input 0 buffer $A '')")" >count.json
    render count.json --frames 3 --fps 1 --samples 4 --shutter 1 -o out.npy 2>said &&
        grep 'step once a frame' said && pixel_is out.npy 0 "0.375 0.735 0.5 1"
}

eight_bit_feedback_keeps_its_floats() {
    echo 'uniform sampler2D backbuffer; uniform vec2 resolution; void main() {
        gl_FragColor = texture2D(backbuffer, gl_FragCoord.xy / resolution) + vec4(2., .25, -1., 0.); }' >back.frag
    render back.frag --frames 2 -o out.npy && pixel_is out.npy 0 "3 0.50098 -1 0" 0.0001
}

on_backends "cpu cuda gl" "any YUV comes back from an identity shader" any_samples_come_back
on_backends "cpu cuda" "YUV has the standard's values" yuv_has_the_standard_values
on_backends "cpu cuda gl" "samples and moments meet in linear light" samples_meet_in_linear_light
on_backends "cpu cuda" "with --shutter, feedback steps once a frame" feedback_steps_once_a_frame
on_backends "cpu cuda gl" "eight-bit feedback leaves the picture its floats" eight_bit_feedback_keeps_its_floats

test_the_library_needs_no_display_or_sound() {
    ldd "$BUILD_DIR/.libs/libglsl2cuda-run.so" >needs
    grep libpng needs
    (($(grep -ciE 'lib(SDL|X|xcb|wayland|E?GL|OpenGL|pulse|asound)[0-9A-Z._-]' <(grep -v 'libxxhash\|libglsl' needs)) == 0))
}

test_lossless_pictures_come_back() {
    render "$ramp" --size 7x5 --depth 16 --alpha -o deep.png
    filter deep.png "$show" -o deep.npy
    pixel_is deep.npy 0 "0.0714286 0.9 0 0.5" 0.00001
    filter deep.png "$show" --alpha -o again.png
    cmp deep.png again.png
    filter deep.png "$show" -o opaque.png 2>said
    grep 'transparent.*--alpha' said
    image 'c = vec4(1e6, -3, p);' >wide.glsl
    render wide.glsl -o wide.npy
    filter wide.npy "$show" -o again.npy
    cmp wide.npy again.npy
}

test_jpeg_is_written_and_read() {
    render "$flat" -o a.jpg
    filter a.jpg "$show" -o a.npy
    pixel_is a.npy 0 "0.8 0.4 0.2 1" 0.006
    render "$ramp" --size 64x64 -o fine.jpg
    render "$ramp" --size 64x64 --quality 10 -o coarse.jpg
    (($(stat -c %s coarse.jpg) < $(stat -c %s fine.jpg)))
    head -c -40 fine.jpg >cut.jpg
    command=filter refuses 1 'cut.jpg is not a readable picture' cut.jpg "$show" -o out.png
}

# tagged JPEG MARKER LENGTH BYTES: the file with one more segment.
tagged() {
    printf "\xff\xd8\xff$2$3$4"
    tail -c +3 "$1"
}

# In the stored picture, red is the top half and green the left third.
test_every_orientation_is_turned_upright() {
    image 'c = vec4(p.y > 8., p.x < 8., 0, 1);' >corner.glsl
    render corner.glsl --size 24x16 -o stored.jpg
    image 'c = vec4(round(texture(iChannel0, vec2(.1, .9)).rg), iChannelResolution[0].xy);' >look.glsl
    local n expected=(- '1 1 24 16' '1 0 24 16' '0 0 24 16' '0 1 24 16' '1 1 16 24' '0 1 16 24' '0 0 16 24' '1 0 16 24')
    for n in {1..8}; do
        tagged stored.jpg '\xe1' '\0\x22' "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\x0$n\0\0\0\0\0\0" >turned.jpg
        filter turned.jpg look.glsl -o out.npy
        pixel_is out.npy 0 "${expected[n]}"
    done
}

test_a_colour_profile_is_kept() {
    render "$flat" -o plain.jpg
    tagged plain.jpg '\xe2' '\0\x94' "ICC_PROFILE\0\1\1\0\0\0\x84....\2\0\0\0mntrRGB XYZ ............acsp$(printf %-92s 'Wide gamut')" >wide.jpg
    filter wide.jpg "$show" -o out.jpg
    grep -qa 'Wide gamut' out.jpg
}

test_arrays_of_each_type_and_order_are_read() {
    npy '|u1' False '1, 2' '\x33\xff' >grey.npy
    npy '<u2' False '1, 1, 3' '\1\0\0\x80\xff\xff' >words.npy
    npy '<f2' True '2, 1, 2' '\0\x3c\0\x40\0\x38\0\x34' >halves.npy
    npy '<f8' False '1, 1, 1' '\0\0\0\0\0\0\x08\xc0' >doubles.npy
    filter . "$show" -o out/
    pixel_is out/grey.npy 0 "0.2 0.2 0.2 1"
    pixel_is out/words.npy 0 "0.00001526 0.500008 1 1" 0.000001
    pixel_is out/halves.npy 1 "2 2 2 0.25"
    pixel_is out/doubles.npy 0 "-3 -3 -3 1"
    npy '<i8' False '1, 1' 12345678 >bad.npy
    command=filter refuses 1 "bad.npy*'<i8'" bad.npy "$show" -o out.png
    npy '|u1' False '3, 1, 5' 123456789012345 >bad.npy
    command=filter refuses 1 "bad.npy*(3, 1, 5)" bad.npy "$show" -o out.png
    npy '<f4' False '9, 9' 1234 >bad.npy
    command=filter refuses 1 "bad.npy*ends too early" bad.npy "$show" -o out.png
}

test_radiance_is_read_as_floats() {
    local header='#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n'
    printf "$header-Y 2 +X 1\n\x80\x40\x20\x84\x80\0\0\x80" >flat.hdr
    printf "$header-Y 1 +X 8\n\2\2\0\x08\x88\x80\x87\0\1\x40\x88\0\x88\x8a" >runs.hdr
    filter . "$show" -o %s.npy
    pixel_is flat.npy 0 "8 4 2 1" 0
    pixel_is flat.npy 1 "0.5 0 0 1" 0
    pixel_is runs.npy 7 "512 256 0 1" 0
    head -c -2 runs.hdr >cut.hdr
    command=filter refuses 1 "cut.hdr*row 0" cut.hdr "$show" -o out.png
}

test_a_folder_keeps_its_names_sizes_and_formats() {
    render "$ramp" --size 5x3 -o in/a.png
    render "$ramp" --size 2x9 -o 'in/deeper/b 100%.jpg'
    echo hello >in/notes.txt
    filter in "$show" -o in/out
    filter in "$show" -o in/out
    [[ $(find in/out -type f | sort | paste -sd,) == 'in/out/a.png,in/out/deeper/b 100%.jpg' ]]
    cmp in/a.png in/out/a.png
    rm -r in/out
    command=filter refuses 1 'is an input' in "$show" -o in
    command=filter refuses 1 'began at 5x3*--size' in "$show" -o film.y4m
    head -c 60 in/a.png >in/0.png
    command=filter refuses 1 '0.png is not a readable*1 of 3' in "$show" -o rest/%s.npy
    [[ -s rest/a.npy && ! -e rest/0.npy && ! -e film.y4m ]]
    cp in/a.png in/a.jpeg
    command=filter refuses 1 'both become other/a.png' in "$show" -o other/%s.png
}

test_numbered_pictures_are_a_film_in_order() {
    render "$ramp" --frames 11 -o in/%d.npy
    filter in "$show" -o out-%02d.npy
    pixel_is out-02.npy 0 "0.125 0.875 0.2 0.5"
    pixel_is out-10.npy 0 "0.125 0.875 1 0.5"
    filter in/3.npy "$ramp" --fps 5 --duration 1 -o still.y4m 2>said
    grep 'does not read' said
    (($(grep -ac FRAME still.y4m) == 5))
}

test_percent_signs_can_be_written() {
    render "$flat" --frames 2 -o '100%%done-%d-5%.png'
    [[ $(echo *) == '100%done-0-5%.png 100%done-1-5%.png' ]]
}

test_a_bad_stream_is_named_and_leaves_nothing() {
    noise 'W2 H2 F25:1' 6 3 >whole.y4m
    head -c -1 whole.y4m >cut.y4m
    { cat whole.y4m && echo rubbish; } >long.y4m
    local command=filter
    refuses 1 'cut.y4m is damaged or cut short at frame 2' cut.y4m "$show" -o out.y4m
    refuses 1 'standard input is damaged*frame 3' - "$show" -o out.y4m <long.y4m
    refuses 1 'not a YUV4MPEG2*yuv4mpegpipe' - "$show" -o out.y4m <"$show"
    refuses 1 'sides from 1 to' - "$show" -o out.y4m <<<'YUV4MPEG2 W99999 H2'
    refuses 1 'has no frames' - "$show" -o out.y4m <<<'YUV4MPEG2 W2 H2'
    refuses 1 'is an input' - "$show" -o whole.y4m <whole.y4m
    refuses 1 'has only 3 frames' whole.y4m "$show" --frames 4 -o out.png
    [[ $(ls -A | paste -sd' ') == 'cut.y4m long.y4m whole.y4m' ]]
}

# Neither a frame nor a failure waits for more input.
test_a_slow_stream_is_not_held_back() {
    mkfifo in out
    noise 'W2 H2 F25:1 Ip A1:1 C420jpeg' 6 1 >one.y4m
    filter in "$show" -o - >out 2>said &
    exec 4<out 3>in
    cat one.y4m >&3
    timeout 100 head -c "$(stat -c %s one.y4m)" <&4 | cmp - one.y4m
    exec 3>&-
    wait $!
    exec 3<>in
    cat one.y4m >&3
    image 'for (float x = p.x; x > 0.; x += 1.) c.x += 1.;' >endless.glsl
    command=filter refuses 3 'timed out' in endless.glsl --timeout 0.1 -o out.y4m
}

test_bad_usage() {
    refuses 2 '.jpg file cannot hold --alpha' "$flat" --alpha -o a.jpg
    refuses 2 'cannot hold --depth 16' "$flat" --depth 16 -o a.jpg
    refuses 2 '--crf is for films' "$flat" --crf 3 -o a.png
    refuses 2 'ratio' "$flat" --fps 30/0 -o a.png
    refuses 2 'share of a frame' "$flat" --shutter 180 -o a.png
    refuses 2 'side can be at most' "$flat" --size 9000x1 --samples 16 -o a.png
    noise 'W2 H2' 6 2 >in.y4m
    local command=filter
    refuses 2 'input first' "$show" in.y4m -o a.y4m
    refuses 2 '%04d' in.y4m "$show" -o a.png
    refuses 2 'keeps its frames' in.y4m "$show" --fps 5 -o a.y4m
    refuses 1 'cannot read absent.mp4' absent.mp4 "$show" -o a.y4m
}

# The kilobytes that a process and its children have needed at most.
peak() {
    local process
    for process in "$1" $(cat "/proc/$1/task/$1/children"); do
        awk '/^VmHWM/ { print $2 }' "/proc/$process/status"
    done | awk '{ sum += $1 } END { print sum }'
}

# memory_is_flat OUTPUT SIDE FRAMES: keeping the frames between the two looks would take over 20 MB.
memory_is_flat() {
    local early i
    mkfifo in
    noise '' $(($2 * $2 * 3 / 2)) 1 2 | tail -n +2 >frame
    for ((i = 0; i < $3 / 20; i++)); do echo frame; done | xargs cat >frames
    glsl2cuda-run filter --backend cpu in "$show" -o "$1" &
    exec 3>in
    echo "YUV4MPEG2 W$2 H$2 F25:1" >&3
    for i in {1..20}; do
        cat frames >&3
        ((i != 8)) || early=$(peak $!)
    done
    (($(peak $!) - early < 8000))
    exec 3>&-
    wait $!
}

test_memory_is_flat_over_10000_frames() {
    memory_is_flat out.y4m 48 10000
    (($(stat -c %s out.y4m) / 3462 == 10000))
}

if command -v ffmpeg >/dev/null; then
    test_memory_is_flat_for_a_gif_too() {
        memory_is_flat out.gif 256 200
    }
fi
check_each_function test_
finish
