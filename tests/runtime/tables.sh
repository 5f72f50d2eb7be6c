# Those who share a shader do not disturb each other's tables.
source "$(dirname "$0")/helpers.sh"

shader=$SOURCE_DIR/tests/snapshots/tables.glsl

two_renderers() {
    "$BUILD_DIR/tests/runtime/two_renderers" "$backend" "$shader"
}

build_two_streams() {
    glsl2cuda -O2 --standalone "$shader" -o tables.cuh && grep -q table_launcher tables.cuh &&
        "$NVCC" -Werror all-warnings -I. -L"$(dirname "$NVCC")/../lib64" \
            "$SOURCE_DIR/tests/runtime/two_streams.cu" -o two_streams
}

on_backends "cpu cuda" "two renderers keep their own tables" two_renderers
if [[ -x $NVCC ]]; then
    check "plain nvcc takes a standalone file with tables" build_two_streams
    on_backends cuda "launches on two streams keep their own tables" ./two_streams
else
    skip "launches on two streams" "there is no CUDA toolkit"
fi
finish
