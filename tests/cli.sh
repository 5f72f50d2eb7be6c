# The command line of glsl2cuda. Each function whose name starts with test_ is one check.
source "$(dirname "$0")/tap.sh"

cases=$SOURCE_DIR/tests/cases

# shader FILE [FIRST-LINE]
shader() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${2-}" 'void mainImage(out vec4 c, vec2 p) { c = vec4(p, iTime, 1); }' >"$1"
}

# fails_with STATUS PATTERN ARGUMENT...
fails_with() {
    local status=0
    glsl2cuda "${@:3}" 2>messages || status=$?
    cat messages >&2
    ((status == $1)) && grep -q -- "$2" messages
}

lacks() {
    ! grep -q -- "$@"
}

two_shaders() {
    echo "[$(<"$cases/json-site-object.json"), $(<"$cases/json-site-object.json")]" >two.json
}

test_library_files_share_types_and_keep_their_own_helpers() {
    mkdir lib
    printf '#ifndef GAIN\n#define GAIN 1.0\n#endif\n%s\n' \
        'struct Ray { float t; }; float gain() { return GAIN; }' >lib/base.glsl
    printf '#include "base.glsl"\n%s\n' \
        'float hash() { return 10.0; } Ray make() { return Ray(hash() + gain()); }' >lib/a.glsl
    printf '#define GAIN 2.0\n#include "base.glsl"\n%s\n' \
        'float hash() { return 300.0; } float use(Ray r) { return r.t + hash() * gain(); }' >lib/bb.glsl
    glsl2cuda --library --emit-header lib -o out 2>messages
    grep -q "bb.glsl:3:7: warning: .* define 'hash' differently" messages
    printf '#include "%s.cuh"\n' bb a base a >main.cc
    echo 'int main() { return lib::use(lib::make()) != 611 || lib::gain() != 1; }' >>main.cc
    "${CXX:-c++}" -std=c++17 -Wall -Wextra -Werror -Iout main.cc -o main
    ./main
}

test_library_file_does_not_capture_a_built_in() {
    mkdir lib
    echo 'float round(float x) { return 7.0; } const float step = 1.0;' >lib/a.glsl
    echo 'float near(float x) { return round(x) + step(vec2(0), vec2(x)).x; }' >lib/b.glsl
    glsl2cuda --library --emit-header lib -o out
    for order in 'a b' 'b a'; do
        printf '#include "%s.cuh"\n' $order >main.cc
        echo 'int main() { return lib::near(2.2f) != 3 || lib::round(2.2f) != 7; }' >>main.cc
        "${CXX:-c++}" -std=c++17 -Wall -Wextra -Werror -Iout main.cc -o main
        ./main
    done
}

test_library_with_other_macros_in_another_unit() {
    echo 'int given(); int unused() { return given(); } int octaves() { return OCT; }' >noise.glsl
    for n in 2 8; do
        glsl2cuda --library --emit-header -DOCT=$n noise.glsl -o $n.cuh
        printf '#include "%s.cuh"\n%s\n' $n 'GLSL_FN int noise::given() { return 0; }' >$n.cc
        echo "int get$n() { return noise::octaves(); }" >>$n.cc
    done
    echo 'int get2(); int main() { return get2() != 2 || get8() != 8; }' >>8.cc
    "${CXX:-c++}" -std=c++17 -Wall -Wextra -Werror 2.cc 8.cc -o main
    ./main
}

test_namespaces_give_way_to_global_names() {
    for name in all any ballot isnan strlen daylight tm y0 uint time int waves; do
        shader in/$name.glsl
    done
    glsl2cuda in --emit-header -o out
    { printf '#include <c%s>\n' math string time && cat out/*.cu; } >out/all.cc
    echo 'waves::Uniforms a; tm_glsl::Uniforms b;' >>out/all.cc
    "${CXX:-c++}" -std=c++17 -Werror -fsyntax-only out/all.cc
    [[ ! -x $NVCC ]] || "$NVCC" -x cu -Werror all-warnings -ptx out/all.cc
}

test_code_after_the_last_return_compiles_without_a_warning() {
    glsl2cuda --standalone "$cases/code-after-last-return.glsl" -o a.cu
    grep -A8 'float first' a.cu | grep 'return 0.0f;'
    [[ ! -x $NVCC ]] || "$NVCC" -Werror all-warnings -ptx a.cu
}

test_standard_input_and_output() {
    shader a.glsl
    glsl2cuda - <a.glsl >a.cu
    grep __global__ a.cu
}

test_bad_usage() {
    shader a.glsl
    fails_with 2 'no input'
    fails_with 2 'frobnicate' --frobnicate a.glsl
    fails_with 2 'fast or exact' --math slow a.glsl
    fails_with 2 'choose shadertoy' --dialect hlsl a.glsl
    fails_with 2 '300es' --std 7 a.glsl
    fails_with 2 'whole number' -j 0 a.glsl
    fails_with 2 '-o DIRECTORY' a.glsl a.glsl
    fails_with 2 'depfile' -MD a.glsl
}

test_unusable_input() {
    fails_with 1 'No such file' missing.glsl
    : >empty.glsl
    fails_with 1 'empty' empty.glsl
    printf '\xff\xfev\0o\0' >wide.glsl
    fails_with 1 'UTF-16' wide.glsl
}

test_failure_keeps_the_old_output() {
    shader a.glsl 'not glsl'
    echo old >a.cu
    fails_with 1 'a.glsl:.*error' a.glsl -o a.cu
    [[ $(<a.cu) == old ]]
}

test_inputs_are_never_overwritten() {
    shader a.glsl '#include "b.h"'
    echo '// kept' >b.h
    ln -s a.glsl link.cu
    cp "$cases/json-api.json" c.json
    fails_with 1 'is an input' a.glsl -o ./a.glsl
    fails_with 1 'is an input' a.glsl -o link.cu
    fails_with 1 'is an input' a.glsl -o b.h
    fails_with 1 'is an input' c.json --check --reflect .
    lacks __global__ a.glsl b.h
    cmp c.json "$cases/json-api.json"
}

test_a_stream_is_not_replaced() {
    shader a.glsl
    echo kept >log
    glsl2cuda a.glsl -o /dev/stdout >>log
    grep kept log
    grep __global__ log
}

test_full_disk() {
    shader a.glsl
    fails_with 1 'No space' a.glsl -o /dev/full
    fails_with 1 'No space' a.glsl >/dev/full
}

test_unchanged_output_keeps_its_time() {
    shader a.glsl
    glsl2cuda a.glsl -o a.cu
    touch -d @1000 a.cu
    glsl2cuda a.glsl -o a.cu
    [[ $(stat -c %Y a.cu) == 1000 ]]
}

test_macros_and_include_directories() {
    mkdir lib
    echo 'A B C' >lib/x.glsl
    echo '#include "x.glsl"' >a.glsl
    glsl2cuda -E -Ilib -DA -DB=7 -DC -UC a.glsl | grep '1 7 C'
}

test_depfile() {
    shader 'my $a.glsl' '#include "b#.h"'
    echo >'b#.h'
    glsl2cuda 'my $a.glsl' -MD -o out/a.cu
    diff out/a.d - <<<$'out/a.cu: my\\ $$a.glsl \\\n  b\\#.h'
    glsl2cuda 'my $a.glsl' -MF rules -o out/a.cu
    cmp rules out/a.d
}

test_header_goes_beside_the_output() {
    shader a.glsl
    glsl2cuda a.glsl --emit-header -o out/a.cu
    glsl2cuda --emit-header | cmp - out/glsl_compat.cuh
}

test_batch_mirrors_the_tree_past_a_bad_file() {
    shader in/a.glsl '#include "common.glsl"'
    shader in/bad.glsl 'not glsl'
    shader 'in/süb dir/C.FRAG'
    echo 'const float k = 1.0;' >in/common.glsl
    echo '{"name": "x"}' >in/package.json
    fails_with 1 '^2 translated, 1 failed, 2 skipped$' in -o out
    diff <(find out -type f | LC_ALL=C sort) - <<<$'out/a.cu\nout/süb dir/C.cu'
}

test_batch_refuses_a_shared_output() {
    shader x/a.glsl
    shader y/a.frag
    fails_with 1 'would both write' x/a.glsl y/a.frag -o out
    [[ ! -e out ]]
}

# The translator needs more stack than this for so long a sum.
test_batch_outlives_a_crash() {
    shader in/a.glsl '#define A 1
#define A 2'
    shader in/b.glsl "float f(float x) { return $(printf 'x + %.0s' {1..4000}) x; }"
    shader in/c.glsl
    (ulimit -s 128 -c 0 && fails_with 1 '^2 translated, 1 failed' -j1 in -o out)
    grep 'a.glsl:2:9: warning' messages
    grep 'b.glsl: error: the translator stopped' messages
    [[ -s out/a.cu && ! -e out/b.cu && -s out/c.cu ]]
}

test_threads_do_not_change_the_output() {
    glsl2cuda "$cases" -j1 -o one 2>one.log
    glsl2cuda "$cases" -j8 -o eight 2>eight.log
    diff -r one eight
    diff one.log eight.log
}

test_export_with_several_shaders() {
    two_shaders
    glsl2cuda two.json -o out/
    grep 'namespace two_1' out/two-1.cu
    grep 'namespace two_2' out/two-2.cu
    glsl2cuda two.json --shader 2 -o second.cu
    grep __global__ second.cu
    fails_with 1 'holds 2' two.json --shader 3
}

test_each_shader_of_an_export_is_translated_as_if_chosen() {
    local code='void mainImage(out vec4 c, vec2 p) { c = vec4(N); } // \"], [{\" \\\\'
    local one='{"renderpass": [{"type": "image", "code": "'$code'"}]}'
    printf '{"a": [1, "\\\\"], "shaders" : [%s,\n%s,\n%s], "userName": "me"}' \
        "${one/N/1}" "${one/N/2}" "${one/N/3}" >all.json
    glsl2cuda all.json -o out/
    for n in 1 2 3; do
        glsl2cuda all.json --shader $n --namespace all_$n | cmp - out/all-$n.cu
    done
    grep 'by me' out/all-2.cu
    sed -i '3s/:/;/' all.json
    fails_with 1 'all.json:3:.*not valid JSON' all.json -o out/
    grep '^2 translated, 1 failed' messages
}

test_reflection() {
    echo 'uniform vec2 k = vec2(0.5, 2); void main() { gl_FragColor = k.xyxy; }' >a.frag
    glsl2cuda --check a.frag --reflect a.json
    tr -d ' \n' <a.json | grep '"name":"k","type":"vec2".*"offset":0.*"default":\[0.5,2.0\]'
}

test_json_diagnostics() {
    shader a.glsl 'float x = y;'
    fails_with 1 '"line": *1' --diagnostics json a.glsl
}

test_channel_shape() {
    shader a.glsl 'vec4 f() { return texture(iChannel1, vec3(1)); }'
    fails_with 1 texture --check a.glsl
    glsl2cuda --check --shape 1=cube a.glsl
}

test_unpacking_keeps_edits() {
    glsl2cuda --unpack "$cases/json-api.json" -o tabs
    diff <(ls tabs) - <<<$'buffer-a.glsl\ncommon.glsl\nimage.glsl'
    echo '// mine' >>tabs/image.glsl
    fails_with 1 'exists and differs' --unpack "$cases/json-api.json" -o tabs
    grep mine tabs/image.glsl
}

check_each_function test_
finish
