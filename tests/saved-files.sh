# Files as people save them give the clean file's translation, or a message that names the cause.
source "$(dirname "$0")/tap.sh"

samples=("$SOURCE_DIR"/tests/{snapshots/comments.glsl,snapshots/meaning.glsl,cases/json-api.json})

same_translation() {
    glsl2cuda "$1" >first.cu
    glsl2cuda "$2" | diff first.cu -
}

# is_harmless FILTER...
is_harmless() {
    local sample
    for sample in "${samples[@]}"; do
        "$@" <"$sample" >"${sample##*/}"
        cmp -s "$sample" "${sample##*/}" && return 1
        same_translation "$sample" "${sample##*/}"
    done
}

# is_refused MESSAGE FILTER...
is_refused() {
    local sample
    for sample in "${samples[@]}"; do
        "${@:2}" <"$sample" >"${sample##*/}"
        glsl2cuda "${sample##*/}" 2>messages && return 1
        grep "$1" messages
    done
}

test_windows_line_ends() { is_harmless sed 's/$/\r/'; }
test_old_mac_line_ends() { is_harmless tr '\n' '\r'; }
test_byte_order_mark() { is_harmless sed '1s/^/\xEF\xBB\xBF/'; }
test_empty() { is_refused 'is empty' true; }

test_utf16() {
    is_refused 'UTF-16' iconv -c -f UTF-8 -t UTF-16
    is_refused 'UTF-16' iconv -c -f UTF-8 -t UTF-16BE
}

test_json_ids_with_a_point() {
    sed -E 's/("id": *[0-9]+)/\1.0/' "${samples[2]}" >json-api.json
    grep '\.0' json-api.json
    same_translation "${samples[2]}" json-api.json
}

test_paths_in_other_scripts() {
    mkdir 'мои шейдеры'
    cp "${samples[1]}" 'мои шейдеры/波 1.GLSL'
    cp "${samples[2]}" 'мои шейдеры/Export.JSON'
    glsl2cuda 'мои шейдеры' -o 'résultat final'
    grep __global__ 'résultat final/波 1.cu'
    grep __global__ 'résultat final/Export.cu'
    glsl2cuda-run render --backend cpu --size 4x4 'мои шейдеры/波 1.GLSL' -o 'résultat final/波.PNG'
    grep -q IHDR 'résultat final/波.PNG'
}

# Turkish has a decimal comma, and its capital of i is not I.
same_in_turkish() {
    local shaders host=$BUILD_DIR/tests/localised-host
    mapfile -t shaders < <(find "$SOURCE_DIR"/{shaders,tests/cases} -type f -regex '.*\.\(glsl\|frag\|fs\|json\)' \
        -exec glsl2cuda -w --check {} \; -print 2>/dev/null)
    LC_ALL=C "$host" "${shaders[@]}" >plain && grep -q __global__ plain &&
        LOCPATH=$PWD LC_ALL=tr_TR "$host" "${shaders[@]}" >localised &&
        [[ $(head -n 1 localised) == , ]] && diff <(sed 1d plain) <(sed 1d localised)
}

check_each_function test_
if localedef -i tr_TR -f ISO-8859-9 ./tr_TR &>/dev/null; then
    check "a host program's locale changes nothing" same_in_turkish
else
    skip "a host program's locale" "no locale sources; install locales"
fi
finish
