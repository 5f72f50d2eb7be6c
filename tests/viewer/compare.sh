# The compare command: its verdicts, its pictures, and what it makes of bad input.
source "$(dirname "$0")/helpers.sh"

# compares STATUS PATTERN ARGUMENTS...
compares() {
    local status=0
    glsl2cuda-run compare --backend cpu --size 16x8 "${@:3}" >log 2>&1 || status=$?
    cat log
    ((status == $1)) && grep -q -- "$2" log
}

# The driver is not given calls of debugPrintfEXT, so its left quarter lacks this much red.
differing() {
    echo '#extension GL_EXT_debug_printf : require'
    image "c = vec4(0); if (p.x < 4.) debugPrintfEXT(\"%f\", c.r = $1. / 255.);"
}

# A global's initialiser must be constant for Mesa, but not for us.
refused() {
    echo 'float wave = sin(iTime);'
    image 'c = vec4(wave);'
}

size_of() {
    ffprobe -v error -show_entries stream=width,height -of csv=p=0 "$@"
}

test_same_picture_side_by_side() {
    image 'c = vec4(p / iResolution.xy, sin(iTime), 1);' >a.glsl
    compares 0 '^same .*0.00% of pixels differ' a.glsl --time 1 -o sides.png
    [[ $(size_of sides.png) == 48,34 ]]
    render a.glsl --size 16x8 --time 1 -o ours.png
    ffmpeg -v error -i sides.png -vf crop=16:8:0:26 left.png
    same_picture left.png ours.png
}

test_difference_is_measured() {
    differing 40 >a.glsl
    compares 1 '^different .*25.00% of pixels differ; mean distance 10.00, largest 40' a.glsl
    compares 0 '^same .* 0.00%' a.glsl --tolerance 40
    compares 0 '^same .* 25.00%' a.glsl --allow 25
}

# The driver is not given calls of debugPrintfEXT, so one with a side effect makes the two differ.
test_unset_variable_is_named_where_the_pictures_differ() {
    image 'float sum; sum += p.x; c = vec4(sum / 16.);' >a.glsl
    compares 0 'largest [0-9]*$' a.glsl
    printf '%s\n' '#extension GL_EXT_debug_printf : require' \
        "$(image $'float sum, shown = 0.; debugPrintfEXT("%f", shown++);\nc = vec4(sum + shown);')" >a.glsl
    compares 1 "perhaps unset for the driver: 'sum' at line 3$" a.glsl
}

test_refusal_by_the_driver() {
    refused >a.glsl
    compares 1 'driver refuses the Image pass.*wave' a.glsl -o sides.png
    [[ ! -e sides.png ]]
}

test_directory_and_gallery() {
    mkdir shaders
    image 'c = p.xyxy / 16.;' >'shaders/<b>&.glsl'
    refused >shaders/refused.glsl
    shadertoy "$(pass image $IMAGE "$(image 'c = texture(iChannel0, p);')" \
        "$(input 0 texture 1 /media/absent.png)")" |
        sed 's/"id": "test"/&, "name": "<script>"/' >shaders/media.json
    compares 0 '^1 same, 0 different, 0 failed, 2 skipped$' shaders -o gallery.html
    grep -q '^skipped .*absent.png' log
    (($(grep -c -e '<script>' -e '<b>&' gallery.html) == 0))
    grep -q '&#60;script&#62;' gallery.html
    grep -m1 -o 'base64,[^"]*' gallery.html | cut -d, -f2 | base64 -d >first.png
    [[ $(size_of first.png) == 48,8 ]]
    compares 1 'absent.png.*--media' shaders/media.json
    differing 40 >shaders/different.glsl
    image 'c = absent;' >shaders/wrong.glsl
    compares 1 '^1 same, 1 different, 1 failed, 2 skipped$' shaders
    compares 2 'html gallery' shaders -o sides.png
}

test_inputs_and_old_results_are_spared() {
    image 'c = texture(iChannel0, p);' >a.glsl
    render a.glsl -o input.png
    cp input.png copy.png
    compares 1 'is an input' a.glsl --channel0 input.png -o input.png
    cmp input.png copy.png
    echo old >gallery.html
    compares 1 'cannot read' absent.glsl -o gallery.html
    [[ $(<gallery.html) == old ]]
}

check_each_function test_
finish
