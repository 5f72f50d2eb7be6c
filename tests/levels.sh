# The two outputs through the command line: which one is given, and the options of -O2.
source "$(dirname "$0")/tap.sh"

tables=$SOURCE_DIR/tests/snapshots/tables.glsl
steps=$SOURCE_DIR/tests/ir

is_fast() { grep -q 'namespace gl_optimised' "$1"; }
is_port() { grep -q 'float waves(' "$1" && ! is_fast "$1"; }

# is_misuse PATTERN ARGUMENT...
is_misuse() {
    local status=0
    glsl2cuda "$tables" "${@:2}" 2>messages || status=$?
    cat messages
    ((status == 2)) && grep -q -- "$1" messages
}

# The codes of what --explain says.
remarks() {
    glsl2cuda --explain --diagnostics json "$@" 2>&1 | { grep -oP '"code": "\K[^"]+' || true; }
}

test_the_translator_gives_the_port_unless_asked() {
    glsl2cuda "$tables" -o default.cu
    is_port default.cu
    glsl2cuda "$tables" -O2 -O0 | cmp - default.cu
    glsl2cuda "$tables" -O2 -o fast.cu
    is_fast fast.cu
    glsl2cuda "$tables" --verify-ir | cmp - fast.cu
    glsl2cuda "$tables" --without pipes -o without.cu
    is_fast without.cu
}

test_the_runtime_takes_the_fast_kernel_unless_asked() {
    printf '#!/bin/bash\ntee compiled.cc | exec c++ "$@"\n' >spy
    chmod +x spy
    export GLSL2CUDA_CXX=$PWD/spy GLSL2CUDA_NO_CACHE=1
    glsl2cuda-run render --backend cpu --size 2x2 "$tables" -o out.npy
    is_fast compiled.cc
    glsl2cuda-run render --backend cpu --size 2x2 "$tables" -o out.npy -O0
    is_port compiled.cc
    glsl2cuda-run conform --backend cpu --only 'degrees(float)'
    is_fast compiled.cc
    glsl2cuda-run conform --backend cpu --only 'degrees(float)' -O0
    grep 'degrees(' compiled.cc
    ! is_fast compiled.cc
}

test_a_library_is_always_a_port() {
    glsl2cuda --library -O2 "$tables" -o library.cuh
    is_port library.cuh
    glsl2cuda --library "$tables" | cmp - library.cuh
}

test_explain_names_the_place_and_changes_nothing() {
    glsl2cuda --explain "$steps/zeros.glsl" >out 2>messages
    [[ ! -s out ]]
    grep 'zeros.glsl:4:26: note: .* skipped' messages
    glsl2cuda --explain -Werror "$tables" -o explained.cu
    glsl2cuda -O2 "$tables" 2>messages | cmp - explained.cu
    [[ ! -s messages ]]
}

# turns_off TECHNIQUE STEP [NEEDED]: in the step's own shader, whose remark has the step's name.
turns_off() {
    local all=frame-tables,cell-tables,bounds,zeros,pipes,small-arrays,unswitching,steady-loops,culling
    local others
    others=$(tr , '\n' <<<$all | grep -vx -e "$1" -e "${3-}" | paste -sd,)
    remarks "$steps/$2.glsl" --without "$others" | grep -x "$2"
    [[ $(remarks "$steps/$2.glsl" --without "$1") != *$2* ]]
    [[ $(glsl2cuda "$steps/$2.glsl" --dump-ir="$2" --without "$1") == '' ]]
}

test_without_turns_off_just_what_it_names() {
    turns_off frame-tables frame
    turns_off cell-tables cells
    turns_off bounds bounds
    turns_off zeros zeros
    turns_off pipes pipes
    turns_off small-arrays spread
    turns_off unswitching unswitch
    turns_off steady-loops steady
    turns_off culling cull frame-tables
}

test_bad_usage() {
    is_misuse "'hoisting' is no step" --dump-ir=hoisting
    is_misuse "takes some of .*, not 'zeros,tables'" --without zeros,tables
    is_misuse 'takes some of' --without ''
    is_misuse 'the levels are -O0 and -O2' -O7
    is_misuse 'are for -O2' -O0 --explain
    is_misuse 'always a port' --library --dump-ir
    is_misuse 'choose one of' --check --dump-ir
}

test_reflection_describes_the_tables_that_launch_fills() {
    local pair
    glsl2cuda -O2 "$tables" --reflect fast.json -o fast.cu
    for pair in frame_tables:prepare lasting_tables:tabulate; do
        [[ $(tr -d ' \n"' <fast.json) =~ ${pair%:*}:\{kernel:(tables_image_${pair#*:}),bytes:([0-9]+),entries:([0-9]+) ]]
        grep "__global__ void ${BASH_REMATCH[1]}(" fast.cu
        grep -F "{${BASH_REMATCH[1]}, ${BASH_REMATCH[2]}, ${BASH_REMATCH[3]}}" fast.cu
    done
    glsl2cuda -O2 "$tables" --without frame-tables,cell-tables --check --reflect none.json
    glsl2cuda "$tables" --check --reflect port.json
    [[ $(cat none.json port.json) != *_tables* ]]
    diff <(grep -v rows_per_thread none.json) <(grep -v rows_per_thread port.json)
}

# With its tables unfilled, as a kernel of the user's own would call it.
test_shade_pixel_gives_the_same_at_both_levels() {
    glsl2cuda "$tables" --emit-header --namespace port -o port.cuh
    glsl2cuda "$tables" -O2 --namespace fast -o fast.cuh
    cat >main.cc <<'END'
#include "fast.cuh"
#include "port.cuh"
int main() {
    port::Uniforms port_uniforms;
    fast::Uniforms fast_uniforms;
    port_uniforms.iTime = fast_uniforms.iTime = 1.3f;
    glsl::vec4 expected, actual;
    port::shade_pixel(port_uniforms, {40.25f, 17.0f}, expected);
    fast::shade_pixel(fast_uniforms, {40.25f, 17.0f}, actual);
    return actual != expected || actual.x == 0;
}
END
    "${CXX:-c++}" -std=c++17 -ffp-contract=off -Wall -Wextra -Werror main.cc -o main
    ./main
}

test_line_directives_point_at_the_glsl() {
    glsl2cuda -O2 -g "$tables" | grep -A1 '^#line 6\b' | grep 'sin('
}

check_each_function test_
finish
