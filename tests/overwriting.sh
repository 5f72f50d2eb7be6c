# No output of either program replaces an input, however the two are spelled.
source "$(dirname "$0")/tap.sh"

run=(--backend cpu --size 4x4)

shader() {
    printf '%s\n' "${2-}" 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }' >"$1"
}

# spares FILE COMMAND...: the command, with each spelling of FILE in place of @, refuses to write it.
spares() {
    local file=$1 command=("${@:2}") spelling status
    cp "$file" original
    mkdir -p deep/er
    ln -sf "$file" "soft-$file"
    ln -f "$file" "hard-$file"
    ln -sfn deep/er shortcut
    ln -sf "new/../$file" "dangling-$file"
    for spelling in {./,"$PWD"/,soft-,hard-,dangling-,new/../,new/er/../../soft-,new/../hard-}"$file" \
        {shortcut/../../,new/../shortcut/new/../../../}"$file"; do
        status=0
        "${command[@]//@/$spelling}" 2>messages || status=$?
        ((status != 0))
        grep "is an input" messages
        cmp "$file" original
        [[ ! -e new && $file -ef hard-$file ]]
    done
}

test_source() {
    shader a.glsl
    spares a.glsl glsl2cuda a.glsl -o @
    spares a.glsl glsl2cuda a.glsl -E -o @
    spares a.glsl glsl2cuda a.glsl --check --reflect @
    spares a.glsl glsl2cuda a.glsl -o a.cu -MF @
    spares a.glsl sh -c 'glsl2cuda - -o "$0" <a.glsl' @
}

test_included_file() {
    shader a.glsl '#include "glsl_compat.cuh"'
    echo '// mine' >glsl_compat.cuh
    spares glsl_compat.cuh glsl2cuda a.glsl -o @
    glsl2cuda a.glsl --emit-header -o a.cu && false
    grep -x '// mine' glsl_compat.cuh
}

test_another_input_of_the_batch() {
    shader a.glsl
    shader b.glsl
    ln -s b.glsl a.cu
    glsl2cuda a.glsl b.glsl -o new/.. 2>messages && false
    grep 'is an input' messages
    cmp a.glsl b.glsl
}

test_file_that_a_later_shader_includes() {
    shader a.glsl
    shader b.glsl '#include "a.cu"'
    echo '// included' | tee a.cu >b.cu
    glsl2cuda -j1 a.glsl b.glsl -o . 2>messages && false
    grep "a.cu' is an input" messages
    [[ $(<a.cu) == '// included' ]]
    grep __global__ b.cu
}

test_two_outputs_in_one_file() {
    shader a.glsl
    glsl2cuda a.glsl -o a.cu --reflect new/../a.cu 2>messages && false
    grep 'would both write' messages
    [[ ! -e a.cu ]]
}

test_edited_tab() {
    glsl2cuda --unpack "$SOURCE_DIR/tests/cases/json-api.json" -o tabs
    local tabs=(tabs/*)
    echo '// edited' >>"${tabs[0]}"
    glsl2cuda --unpack "$SOURCE_DIR/tests/cases/json-api.json" -o new/../tabs 2>messages && false
    grep 'exists and differs' messages
    grep -x '// edited' "${tabs[0]}"
}

test_other_files_are_written_through_new_folders_and_links() {
    shader a.glsl
    echo old >a.cu
    chmod 600 a.cu
    ln -s a.cu link.cu
    ln -s b.cu dangling.cu
    glsl2cuda a.glsl -o new/../link.cu
    glsl2cuda a.glsl -o dangling.cu
    [[ -L link.cu && -L dangling.cu && $(stat -c %a a.cu) == 600 ]]
    grep __global__ new/../link.cu
    cmp a.cu b.cu
    ln -s loop.cu loop.cu
    glsl2cuda a.glsl -o loop.cu 2>messages && false
    grep 'symbolic links' messages
}

numbered() {
    glsl2cuda-run render "${run[@]}" named.glsl --frames 2 -o "${1%1.png}%d.png"
}

test_media() {
    shader a.glsl
    shader named.glsl '#iChannel0 "file://1.png"'
    cp "$SOURCE_DIR/shaders/courtyard/tile.png" 1.png
    spares 1.png glsl2cuda-run render "${run[@]}" a.glsl --channel0 1.png -o @
    spares 1.png glsl2cuda-run render "${run[@]}" named.glsl -o @
    spares 1.png glsl2cuda-run compare "${run[@]}" named.glsl -o @
    spares 1.png numbered @
}

test_gallery() {
    shader a.glsl
    echo 'no shader' >page.html
    glsl2cuda-run compare "${run[@]}" a.glsl page.html -o new/../page.html >messages && false
    grep 'is an input' messages
    grep -x 'no shader' page.html
}

test_suite() {
    cp "$SOURCE_DIR/tests/conform/values.test" .
    spares values.test glsl2cuda-run conform values.test --junit @
}

check_each_function test_
finish
