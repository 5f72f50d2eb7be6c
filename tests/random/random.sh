# A quick round of random shaders, which must give the GL driver's values, and of random scenes,
# which must give the same bits at both levels.
source "$(dirname "$0")/../render.sh"

export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++ GALLIVM_PERF=nopt
count=80

agree_with_gl() {
    "$BUILD_DIR/tests/random/random-shaders" "$1" 1 $count
}

for backend in cpu cuda; do
    can_render gl "random shaders for $backend" && can_render $backend "random shaders" &&
        check "random shaders on $backend" agree_with_gl $backend
    can_render $backend "random scenes" &&
        check "random scenes on $backend" "$BUILD_DIR/tests/random/random-shaders" levels $backend 1 30
done
finish
