# Films in and out: their frames, times, sound and colours. It tests the ffmpeg that is in PATH.
source "$(dirname "$0")/helpers.sh"

image 'c = texture(iChannel0, p / iResolution.xy);' >show.glsl
image 'c = vec4(.8, .4, .2, .4);' >flat.glsl
image 'c = vec4(texelFetch(iChannel0, ivec2(0), 0).r * 255., iTime, iTimeDelta, iChannelTime[0]);' >clock.glsl
show=$PWD/show.glsl flat=$PWD/flat.glsl clock=$PWD/clock.glsl

ff() {
    ffmpeg -nostdin -v error -y "$@"
}

# facts FILE ENTRIES [STREAMS]
facts() {
    ffprobe -v error -select_streams "${3-v}" -show_entries "$2" -of default=nw=1:nk=1 "$1" | paste -sd' '
}

# numbered RATE FRAMES FILE [OPTION...]: a lossless film whose frame n has the grey level n.
numbered() {
    ff -f lavfi -i "nullsrc=s=16x16:r=$1,format=gray,geq=lum=N" -frames:v "$2" -c:v ffv1 -g 5 "${@:4}" "$3"
}

# column N FILE...: that channel of each picture's first pixel.
column() {
    local file
    for file in "${@:2}"; do pixels "$file" | awk -v n="$1" 'NR == 1 { printf "%g\n", sprintf("%.3f", $n) }'; done |
        paste -sd' '
}

# shows FILE "R G B A" TOLERANCE
shows() {
    render "$show" --channel0 "$1" -o seen.npy && pixel_is seen.npy 0 "$2" "$3"
}

# Each packet's time from that of the first sound, and a hash of its decoded contents.
timeline() {
    ff -copyts -i "$1" -map 0:a -map 0:v -c:a copy -vsync passthrough -enc_time_base:v 1/90000 -f framemd5 - |
        awk -F', *' '/^#tb/ { split($0, part, /[ :\/]+/); tick[part[2]] = part[3] / part[4] }
            !/^#/ { print $1, $3 * tick[$1], $6 }' | sort -s -k1,1 |
        awk 'NR == 1 { start = $2 } { print $1, $2 - start, $3 }'
}

# Matroska's times are whole milliseconds.
same_timeline() {
    paste -d' ' <(timeline "$1") <(timeline "$2") | awk '
        { frames += $1; wrong += NF != 6 || $1 != $4 || ($2 - $5) ^ 2 > 0.0016 ^ 2 || $3 != $6 }
        END { print frames, "frames,", wrong, "wrong"; exit wrong || frames < 10 }'
}

# The picture has colours outside RGB's range, and the sound starts before it.
identity() {
    local rate=$1 format=$2 name=$3 select=1
    [[ $rate != varying ]] || rate=60 select='not(mod(n,4))+not(mod(n,7))'
    ff -f lavfi -i "testsrc2=s=64x48:r=$rate:d=0.6,format=$format,noise=alls=30:allf=t,select='$select',setpts=PTS+3" \
        -f lavfi -i sine=d=0.8 -vsync passthrough -pix_fmt "$format" -preset ultrafast -c:a aac "$name"
    filter "$name" "$show" -o "${@:4}"
    same_timeline "$name" "$4"
    [[ $(facts "$4" stream=pix_fmt) == "$format" ]]
}

for rate in 24000/1001 24 25 30 50 60 varying; do
    eval "test_identity_at_${rate/\//_over_}_in_8_bits() { identity $rate yuv420p in.mp4 out.mkv --codec ffv1; }"
    eval "test_identity_at_${rate/\//_over_}_in_10_bits() { identity $rate yuv420p10le in.mkv out.mp4 --crf 0; }"
done

test_colour_tags_and_shape_are_kept() {
    local entries=stream=sample_aspect_ratio,pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate
    ff -f lavfi -i testsrc2=s=64x48:r=30000/1001:d=0.2,setsar=4/3,format=yuv420p10le,setparams=range=tv:colorspace=bt2020nc \
        -color_range tv -colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084 -metadata title=Kept hdr.mp4
    filter hdr.mp4 "$show" -o out.mp4
    [[ $(facts out.mp4 $entries) == $(facts hdr.mp4 $entries) && $(facts out.mp4 format_tags=title) == Kept ]]
}

test_fields_tracks_and_subtitles_are_kept() {
    printf '1\n00:00:00,000 --> 00:00:00,100\nHello\n' >words.srt
    ff -f lavfi -i testsrc2=s=64x48:d=0.4,interlace -f lavfi -i sine=d=0.4 -i words.srt -map 0 -map 1 -map 1 -map 2 \
        -flags +ildct -c:a:0 flac -c:a:1 ac3 -ac:a:1 6 in.mkv
    filter in.mkv "$show" -o out.mkv
    [[ $(facts out.mkv stream=codec_name '') == 'h264 flac ac3 ass' ]]
    [[ $(facts out.mkv stream=field_order | cut -c1) == $(facts in.mkv stream=field_order | cut -c1) ]]
    filter in.mkv "$show" --size 32x32 -o out.mp4
    [[ $(facts out.mp4 stream=codec_name '') == 'h264 aac ac3' && $(facts out.mp4 stream=field_order) != t[tb] ]]
}

test_matrices_and_ranges_are_followed() {
    local matrix
    for matrix in bt601 bt709 bt2020; do
        render "$flat" --matrix $matrix --frames 1 --depth 10 --crf 0 -o $matrix.mkv
        shows $matrix.mkv "0.8 0.4 0.2 1" 0.002
    done
    ff -f lavfi -i color=0xcc6633:s=16x16:d=0.1,format=rgb24 -pix_fmt yuvj444p -c:v mjpeg -q:v 1 full.avi
    shows full.avi "0.8 0.4 0.2 1" 0.01
    filter full.avi "$show" -o narrowed.avi
    shows narrowed.avi "0.8 0.4 0.2 1" 0.02
}

# By ffmpeg's reading, so that one mistake cannot undo another.
test_every_container_has_the_right_colour() {
    local name
    for name in a.mp4 a.webm a.avi a.gif a.y4m; do
        render "$flat" --size 32x32 --frames 2 -o $name
        ff -i $name -frames:v 1 -sws_flags +accurate_rnd+full_chroma_int -pix_fmt rgb24 a.png
        shows a.png "0.8 0.4 0.2 1" 0.012
    done
}

test_alpha_and_lossless_films_come_back() {
    local name
    for name in a.webm a.mov; do
        render "$flat" --size 16x16 --frames 2 --alpha -o $name
        shows $name "0.8 0.4 0.2 0.4" 0.01
    done
    render "$flat" --frames 2 --alpha --depth 16 -o a.mkv
    shows a.mkv "0.8 0.4 0.2 0.4" 0.00001
    filter a.mkv "$show" --alpha -o frames/%d.png
    filter frames "$show" --alpha -o again.mkv
    [[ $(facts again.mkv stream=pix_fmt) == gbrap16le ]]
    filter a.webm "$show" -o opaque.mp4 2>said
    grep 'transparent.*--alpha' said
}

test_frames_are_chosen_by_their_time_stamps() {
    local rate
    for rate in 24 25 30000/1001; do
        numbered $rate 6 film.mkv
        render "$clock" --channel0 film.mkv --fps $rate --frames 14 -o %02d.npy
        [[ $(column 1 ??.npy) == '0 1 2 3 4 5 0 1 2 3 4 5 0 1' ]]
    done
    render "$clock" --channel0 film.mkv --fps 30000/1001 --first-frame 600004 -o late.npy
    [[ $(column 1 late.npy) == 4 ]]
    numbered 10 4 uneven.mkv -vf 'setpts=N*N' -vsync passthrough
    render "$clock" --channel0 uneven.mkv --fps 10 --frames 11 --time -0.1 -o uneven-%02d.npy
    [[ $(column 1 uneven-??.npy) == '3 0 1 1 1 2 2 2 2 2 3' ]]
}

# The start of the file is ruined but for its first frames, so only a seek gets further.
test_a_long_step_seeks() {
    numbered 10 250 long.mov
    dd if=/dev/zero of=long.mov bs=1 seek=$(($(stat -c %s long.mov) / 3)) count=300 conv=notrunc status=none
    render "$clock" --channel0 long.mov --time 20.05 --fps 1/4 --frames 2 -o %d.npy
    [[ $(column 1 0.npy 1.npy) == '200 240' ]]
}

test_our_own_webm_with_sound_loops() {
    { image 'c = vec4(iTime);' && echo 'vec2 mainSound(int s, float t) { return vec2(sin(2000. * t)); }'; } >sung.glsl
    render sung.glsl --size 16x16 --fps 10 --frames 5 -o sung.webm
    [[ $(facts sung.webm stream=codec_type a) == audio ]]
    render "$show" --channel0 sung.webm --fps 10 --frames 8 -o %d.npy
    pixel_is 4.npy 0 "0.4 0.4 0.4 1" 0.02
    pixel_is 7.npy 0 "0.2 0.2 0.2 1" 0.02
}

test_a_shader_gets_the_times_of_the_film() {
    numbered 10 4 uneven.mkv -vf 'setpts=N*N' -vsync passthrough
    filter uneven.mkv "$clock" --time 5 -o %d.npy
    [[ $(column 1 ?.npy) == '0 1 2 3' && $(column 2 ?.npy) == '5 5.1 5.4 5.9' ]]
    [[ $(column 3 [123].npy) == '0.1 0.3 0.5' && $(column 4 ?.npy) == '0 0.1 0.4 0.9' ]]
    filter uneven.mkv "$show" --duration 0.4 -o early-%d.npy
    [[ $(echo early-*) == 'early-0.npy early-1.npy' ]]
    filter uneven.mkv "$show" --frames 3 -o three.mkv
    [[ $(facts three.mkv packet=size | wc -w) == 3 ]]
    filter uneven.mkv "$show" -o even.y4m 2>said
    grep 'rate varies' said
}

test_a_part_of_a_film_has_its_part_of_the_sound() {
    ff -f lavfi -i testsrc2=s=32x32:r=25:d=2 -f lavfi -i sine=d=2 -c:a pcm_s16le whole.mov
    filter whole.mov "$show" --duration 0.4 --size 16x16 -o part.mp4
    [[ $(facts part.mp4 stream=width,nb_frames) == '16 10' ]]
    [[ $(facts part.mp4 stream=codec_name,duration a) == 'aac 0.4'* ]]
    ff -i whole.mov -output_ts_offset 5000 broadcast.ts
    filter broadcast.ts "$show" --frames 10 -o part.mkv
    [[ $(facts part.mkv packet=size | wc -w) == 10 && $(facts part.mkv format=duration) == 0.4* ]]
}

test_a_gif_plays_at_its_speed() {
    image 'c = vec4(iTime);' >fade.glsl
    render fade.glsl --duration 0.2 -o a.gif
    [[ $(facts a.gif packet=duration) == '2 2 2 2 2 2 2 2 2 2' ]]
    refuses 2 'cannot hold --fps 60' fade.glsl --fps 60 -o b.gif
    numbered 60 60 fast.mkv
    filter fast.mkv "$show" -o c.gif 2>said
    grep 'at most 50' said
    facts c.gif packet=duration | awk '{ for (i = 1; i <= NF; i++) { sum += $i; short += $i < 2 } exit short || (sum - 100) ^ 2 > 4 }'
}

test_what_a_film_cannot_hold_is_refused() {
    refuses 2 'players*--size 34x18' "$flat" --size 33x17 -o a.mp4
    refuses 2 'cannot hold --alpha' "$flat" --alpha -o a.mp4
    refuses 2 'h264 cannot hold --alpha' "$flat" --alpha --codec h264 -o a.mkv
    refuses 2 'mpeg4 cannot hold --depth 10' "$flat" --depth 10 -o a.avi
    refuses 2 'prores takes no --crf' "$flat" --codec prores --crf 3 -o a.mov
    refuses 2 "no encoder 'h26'" "$flat" --codec h26 -o a.mkv
    refuses 3 'could not write a.webm' "$flat" --codec h264 --frames 1 -o a.webm
    [[ -z $(ls -A) ]]
    render "$flat" --size 33x17 --codec h264 --frames 1 -o a.mp4 2>said
    grep 'odd' said
}

test_a_damaged_film_is_named_and_leaves_nothing() {
    local name
    for name in a.mkv a.mp4 a.avi; do
        ff -f lavfi -i testsrc2=s=64x48:d=2,noise=alls=30:allf=t -movflags +faststart whole-$name
        head -c $(($(stat -c %s whole-$name) / 2)) whole-$name >$name
        echo kept >out.mkv
        command=filter refuses 1 "$name is damaged or cut short near frame [12][0-9];" $name "$show" -o out.mkv
        filter $name "$show" --frames 3 -o start.mkv
        [[ $(<out.mkv) == kept && -z $(find . -name '.part-*') ]]
    done
    echo rubbish >bad.mp4
    refuses 1 'cannot decode bad.mp4' "$show" --channel0 bad.mp4 -o out.npy
}

# ffmpeg opens its output only once it has seen some frames, or their end.
test_a_killed_run_leaves_nothing() {
    local encoder=
    mkfifo in
    exec 3<>in
    printf 'YUV4MPEG2 W2 H2\nFRAME\n123456' >&3
    glsl2cuda-run filter --backend cpu in "$show" -o out.mkv &
    until [[ $encoder && $(cat "/proc/$encoder/comm") == ffmpeg ]]; do
        sleep 0.02
        encoder=$(tr -d ' ' <"/proc/$!/task/$!/children")
    done
    kill $!
    while grep -qs '^State:.[^Z]' "/proc/$encoder/status"; do sleep 0.02; done
    [[ $(ls -A) == in ]]
}

test_a_name_is_only_a_name() {
    local name='-a: 100%d,[b]'
    render "$flat" --frames 2 -o "${name/\%/%%}.mkv"
    filter -o 'file:b %%.mov' -- "$name.mkv" "$show"
    filter 'file:b %.mov' "$show" --frames 1 -o "${name/\%/%%}.exr"
    shows "$name.exr" "0.8 0.4 0.2 1" 0.02
}

test_a_turned_film_comes_out_upright() {
    ff -f lavfi -i color=red:s=32x16:d=0.1 lying.mp4
    ff -display_rotation 90 -i lying.mp4 -c copy turned.mp4 || ff -i lying.mp4 -c copy -metadata:s:v rotate=90 turned.mp4
    filter turned.mp4 "$show" -o out.mp4
    [[ $(facts out.mp4 stream=width,height) == '16 32' && $(ffprobe out.mp4 2>&1) != *rotat* ]]
}

test_streams_pass_between_ffmpegs() {
    local source=(-f lavfi -i testsrc2=s=34x18:d=0.2 -pix_fmt yuv422p10le)
    ff "${source[@]}" -strict -1 -f yuv4mpegpipe - | filter - "$show" -o - | ff -i - -f rawvideo out.raw
    ff "${source[@]}" -f rawvideo - | cmp - out.raw
}

test_rarer_pictures_come_through_ffmpeg() {
    local name
    render "$flat" --alpha -o a.png
    for name in a.tga a.bmp a.tiff a.pam; do
        ff -i a.png $name
        shows $name "0.8 0.4 0.2 0.4" 0.00001
    done
    render "$flat" --depth 16 --alpha -o deep.png
    ff -i deep.png -compression_algo deflate deep.tif
    filter deep.tif "$show" --alpha -o again.png
    cmp deep.png again.png
    ff -i a.png -pix_fmt yuv444p converted.tif
    shows converted.tif "0.8 0.4 0.2 1" 0.01
    image 'c = vec4(1000.5, -.1, 1e-4, .25);' >wide.glsl
    render wide.glsl --alpha -o a.exr
    shows a.exr "1000.5 -0.1 0.0001 0.25" 0
    render wide.glsl --depth 16 -o b.exr
    shows b.exr "1000.5 -0.099975586 0.000100016594 1" 0
    head -c $(($(stat -c %s a.exr) - 20)) a.exr >cut.exr
    refuses 1 'cut.exr' "$show" --channel0 cut.exr -o out.npy
}

if command -v ffmpeg >/dev/null; then
    check_each_function test_
else
    skip films "no ffmpeg"
fi
finish
