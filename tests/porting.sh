# Installs into a scratch directory, then builds the porting guide's examples against it and runs them.
source "$(dirname "$0")/render.sh"

guide=$SOURCE_DIR/docs/porting
middle='0.500 0.250 0.125 1.000'

exports_only_the_api() {
    nm --extern-only --defined-only --portability "$libdir"/libglsl2cuda*.{a,so} >symbols &&
        grep -q '^g2c_render ' symbols && ! grep -vE '^g2c_|:$' symbols
}

# prints TEXT COMMAND...
prints() {
    "${@:2}" >printed && diff printed - <<<"$1"
}

links_statically() {
    local libraries
    libraries=$(pkg-config --libs $(pkg-config --print-requires-private glsl2cuda-run glsl2cuda))
    "${CC:-cc}" "$guide/embed.c" $(pkg-config --cflags glsl2cuda-run) -o embed \
        "$libdir"/libglsl2cuda{-run,}.a $libraries \
        $(sed -n 's/^Libs.private://p' "$PKG_CONFIG_PATH/glsl2cuda-run.pc") &&
        prints "$middle" ./embed "$guide/rings.glsl"
}

build_with_cmake() {
    cmake -S "$guide" -B cmake -Dglsl2cuda_DIR="$libdir/cmake/glsl2cuda" -DCMAKE_CUDA_COMPILER="$NVCC" \
        -DCMAKE_CUDA_ARCHITECTURES=75 && MAKEFLAGS= cmake --build cmake
}

# completes WORD COMMAND...: bash offers the word in place of the command's last one.
completes() {
    source "$(find "$scratch/root" -path '*/completions/*' -name "$2")"
    COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
    _glsl2cuda "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}" | grep -x -- "$1"
}

completes_the_options() {
    completes --dump-ir glsl2cuda --du && completes --explain glsl2cuda --ex &&
        completes -O2 glsl2cuda -O && completes -O0 glsl2cuda-run render -O &&
        completes --verify-ir glsl2cuda-run compare --v && completes --no-fma glsl2cuda-run bench --no &&
        completes cell-tables glsl2cuda --without c
}

# manual_names PROGRAM OPTION...
manual_names() {
    local option
    for option in "${@:2}"; do
        tr -d '\\' <"$(find "$scratch/root" -name "$1.1")" | grep -F -- "$option" || return
    done
}

manuals_name_the_options() {
    manual_names glsl2cuda -O2 --without --explain --dump-ir --verify-ir &&
        manual_names glsl2cuda-run-render -O0 --without --no-fma --verify-ir
}

# run_python MODULE SCRIPT
run_python() {
    if python3 -c "import $1" 2>/dev/null; then
        check "$2 runs" prints "$middle" python3 "$SOURCE_DIR/tests/released/$2" "$guide/rings.glsl"
    else
        skip "$2 runs" "Python has no $1"
    fi
}

check "make install" env MAKEFLAGS= make -s -C "$BUILD_DIR" install DESTDIR="$scratch/root"
libdir=$(dirname "$(find "$scratch/root" -name libglsl2cuda.a)")
export LD_LIBRARY_PATH=$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} PKG_CONFIG_PATH=$libdir/pkgconfig

check "the libraries export only their API" exports_only_the_api
check "bash completes the options" completes_the_options
if command -v help2man >/dev/null; then
    check "the manual pages name the options" manuals_name_the_options
else
    skip "the manual pages" "help2man is not installed"
fi
check "embed.c links with the static libraries" links_statically
check "the CMake project builds" build_with_cmake
check "embed runs" prints "$middle" cmake/embed "$guide/rings.glsl"
if can_render cuda "the guide's CUDA examples, and the Python ones of 0.1.0"; then
    check "launch runs" prints "$middle" cmake/launch
    check "terrain runs" cmake/terrain
    check "sample runs" prints "2x1, 2 samples: $middle" cmake/sample
    run_python cupy with_cupy.py
    run_python torch with_torch.py
fi
finish
