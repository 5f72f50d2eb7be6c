# glsl_compat.cuh and the examples under the build's nvcc and NVRTC, for their oldest and newest GPUs.
source "$(dirname "$0")/../render.sh"

if [[ ! -x $NVCC ]]; then
    skip "NVRTC and nvcc" "there is no CUDA toolkit"
    finish
    exit
fi

uses=$BUILD_DIR/tests/header/uses
mapfile -t architectures < <("$NVCC" --list-gpu-code | sort -V)
oldest=-arch=${architectures[0]} newest=-arch=${architectures[-1]}

nvcc() {
    "$NVCC" -Wno-deprecated-gpu-targets -Werror all-warnings \
        -Xcompiler=-Wall,-Wextra,-Werror -I"$BUILD_DIR" "$@"
}

# Any message fails it, except NVRTC's notice about old GPUs.
nvrtc() {
    "$BUILD_DIR/tests/header/cuda-compile" "$@" -I"$BUILD_DIR" | tee log
    ! grep -v 'Architectures prior to' log
}

test_nvrtc_takes_every_overload_and_swizzle() {
    "$uses" whole 1 >whole.cu
    nvrtc whole.cu
}

test_nvrtc_takes_pieces_alone() {
    "$uses" alone "${STEP:-101}" >alone.cu
    nvrtc alone.cu
}

test_nvcc_takes_every_overload_and_swizzle() {
    "$uses" whole 1 >whole.cu
    nvcc -ptx whole.cu
}

test_nvcc_takes_kernels_by_hand() {
    nvcc -L"$(dirname "$NVCC")/../lib64" "$SOURCE_DIR/tests/header/kernels.cu" -o "$scratch/kernels"
}

test_nvcc_needs_no_flag() {
    glsl2cuda "$SOURCE_DIR/shaders/raytracer.glsl" --standalone -o raytracer.cu
    "$NVCC" -c raytracer.cu
}

# examples ARCHITECTURE LEVEL
examples() {
    glsl2cuda "$SOURCE_DIR"/{shaders,tests/snapshots/tables.glsl} "$2" -o cuda
    find cuda -name '*.cu' -exec cat {} + >examples.cu
    grep -c __global__ examples.cu
    nvrtc examples.cu "$1"
    nvcc -c examples.cu "$1"
}

test_ports_for_the_oldest_gpu() { examples "$oldest" -O0; }
test_ports_for_the_newest_gpu() { examples "$newest" -O0; }
test_fast_kernels_for_the_oldest_gpu() { examples "$oldest" -O2; }
test_fast_kernels_for_the_newest_gpu() { examples "$newest" -O2; }

check_each_function test_
can_render cuda "kernels by hand" && check "kernels by hand on cuda" ./kernels
finish
