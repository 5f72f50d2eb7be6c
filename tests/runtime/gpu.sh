# What only a GPU shows: a caller's own CUDA state, PTX, and room for stacks.
source "$(dirname "$0")/helpers.sh"

fetch='texelFetch(iChannel0, ivec2(p), 0)'

beside_a_caller() {
    shadertoy "$(pass buffer $A "$(image "c = $fetch + 1.;")" "$(input 0 buffer $A '')")" \
        "$(pass image $IMAGE "$(image "c = $fetch;")" "$(input 0 buffer $A '' mipmap)")" >counter.json
    "$BUILD_DIR/tests/runtime/cuda_caller" counter.json
}

# Only the largest GPUs have room for these.
large_arrays() {
    image 'float a[124000]; for (int i = 0; i < 124000; i += 999 + iFrame) a[i] = p.x; c = vec4(a[iFrame]);' >a.glsl
    if render a.glsl -o out.npy; then
        pixel_is out.npy 1 "1.5 1.5 1.5 1.5"
    else
        refuses 1 "arrays take*each of the*threads" a.glsl -o out.npy
    fi
}

on_backends cuda "a caller keeps its context and may destroy its streams; PTX runs" beside_a_caller
on_backends cuda "large arrays run, or are named as the cause" large_arrays
finish
