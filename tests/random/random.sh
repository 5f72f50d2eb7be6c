# A quick round of random shaders, which must give the GL driver's values, and of random scenes,
# which must give the same bits at both levels.
source "$(dirname "$0")/../render.sh"

export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++ GALLIVM_PERF=nopt
random_shaders=$BUILD_DIR/tests/random/random-shaders

levels_agree() {
    "$random_shaders" levels "$1" 1 30 >scenes.log
}

for backend in cpu cuda; do
    can_render gl "random shaders for $backend" && can_render $backend "random shaders" &&
        check "random shaders on $backend" "$random_shaders" $backend 1 80
    can_render $backend "random scenes" || continue
    check "random scenes on $backend" levels_agree $backend
    sed 's/^/# /' scenes.log
    # Scenes that the optimiser left alone would prove nothing.
    for code in frame rounds line cells bounds zeros pipes spread unswitch steady cull; do
        check "some scene on $backend has the remark '$code'" grep "^$code: " scenes.log
    done
done
finish
