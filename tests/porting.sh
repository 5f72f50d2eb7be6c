# Installs into a scratch prefix, then builds the porting guide's examples against it and runs them.
source "$(dirname "$0")/render.sh"

guide=$SOURCE_DIR/docs/porting
prefix=$scratch/prefix
middle='0.500 0.250 0.125 1.000'
export LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

install_into_prefix() {
    MAKEFLAGS= make -s -C "$BUILD_DIR" install DESTDIR= prefix="$prefix" exec_prefix="$prefix" \
        bindir="$prefix/bin" libdir="$prefix/lib" includedir="$prefix/include" \
        datarootdir="$prefix/share" datadir="$prefix/share" mandir="$prefix/share/man"
}

exports_only_the_api() {
    nm --extern-only --defined-only --portability "$prefix"/lib/libglsl2cuda*.{a,so} >symbols &&
        grep -q '^g2c_render ' symbols && ! grep -vE '^g2c_|:$' symbols
}

# prints TEXT COMMAND...
prints() {
    diff <("${@:2}") - <<<"$1"
}

links_statically() {
    local libraries
    libraries=$(pkg-config --libs $(pkg-config --print-requires-private glsl2cuda-run glsl2cuda))
    "${CC:-cc}" "$guide/embed.c" $(pkg-config --cflags glsl2cuda-run) -o embed \
        "$prefix"/lib/libglsl2cuda{-run,}.a $libraries \
        $(sed -n 's/^Libs.private://p' "$PKG_CONFIG_PATH/glsl2cuda-run.pc") &&
        prints "$middle" ./embed "$guide/rings.glsl"
}

build_with_cmake() {
    cmake -S "$guide" -B cmake -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CUDA_COMPILER="$NVCC" \
        -DCMAKE_CUDA_ARCHITECTURES=75 && MAKEFLAGS= cmake --build cmake
}

# run_python MODULE SCRIPT
run_python() {
    if python3 -c "import $1" 2>/dev/null; then
        check "$2 runs" prints "$middle" python3 "$guide/$2" "$guide/rings.glsl"
    else
        skip "$2 runs" "Python has no $1"
    fi
}

check "make install" install_into_prefix
check "the libraries export only their API" exports_only_the_api
check "embed.c links with the static libraries" links_statically
check "the CMake project builds" build_with_cmake
check "embed runs" prints "$middle" cmake/embed "$guide/rings.glsl"
if can_render cuda "the guide's CUDA and Python examples"; then
    check "launch runs" prints "$middle" cmake/launch
    check "terrain runs" cmake/terrain
    run_python cupy with_cupy.py
    run_python torch with_torch.py
fi
finish
