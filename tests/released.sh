# What glsl2cuda 0.1.0 wrote is in released/, and must not be made again. Each of those files still
# works, or stops with a message that says what to do.
source "$(dirname "$0")/render.sh"

released=$SOURCE_DIR/tests/released
export=$SOURCE_DIR/tests/cases/json-api.json

on_host() { "${CXX:-c++}" -std=c++17 -x c++ -Wall -Wextra -Werror -I"$BUILD_DIR" "$@"; }
on_device() { "$NVCC" -Werror all-warnings -I"$BUILD_DIR" -ptx "$@"; }

# stops_with MESSAGE FILE: that is each compiler's first error.
stops_with() {
    on_host -fsyntax-only "$2" 2>messages && return 1
    grep -m1 'error:' messages | grep "$1"
    [[ -x $NVCC ]] || return 0
    on_device "$2" 2>messages && return 1
    grep -m1 'error:' messages | grep "$1"
}

test_a_kept_file_runs_with_this_header() {
    cat >main.cc <<END
#include "$released/plain.cu"
int main() {
    glsl::vec4 pixels[2][2];
    plain::Uniforms uniforms;
    uniforms.iTime = 7;
    plain::plain_image(uniforms, glsl::target::picture(pixels, 2, 2, GLSL_RGBA32F));
    return pixels[0][1] != glsl::vec4(1, 7, 1, 1.125f);
}
END
    on_host main.cc -o main
    ./main
    [[ ! -x $NVCC ]] || on_device "$released/plain.cu"
}

test_a_file_with_retired_helpers_says_what_to_do() {
    stops_with 'Translate the GLSL again' "$released/prepared.cu"
    stops_with 'Translate the GLSL again' "$released/floors.cu"
}

test_a_file_refuses_a_header_of_another_edition() {
    glsl2cuda --emit-header | sed '/^#define GLSL_EDITION_/d' >glsl_compat.cuh
    glsl2cuda "$export" -o port.cu
    stops_with 'translate again with --emit-header' port.cu
    echo '#include "glsl_compat.cuh"' >pasted.cu
    glsl2cuda --library --standalone "$released/unpacked/common.glsl" >>pasted.cu
    stops_with 'translate again with --emit-header' pasted.cu
}

test_an_unpacked_folder_renders() {
    glsl2cuda-run render "$released/unpacked/image.glsl" --backend cpu --size 2x2 --time 1.5 -o out.npy
    pixels_are out.npy 4 '3 -2 0.25 0.5'
}

test_reflection_has_only_gained_fields() {
    glsl2cuda --check "$export" --reflect now.json
    [[ -z $(diff <(tr -d , <"$released/reflection.json") <(tr -d , <now.json) | grep '^<') ]]
}

test_source_that_sets_no_optimize_gets_the_port() {
    cat >main.c <<'END'
#include "glsl2cuda.h"
int main(void) { return (g2c_options){.no_optimize = true}.level != G2C_LEVEL_PORT; }
END
    "${CC:-cc}" -std=c11 -Wall -Wpedantic -Werror -I"$SOURCE_DIR/translator" main.c -o main
    ./main
}

check_each_function test_
finish
