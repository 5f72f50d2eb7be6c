# A quick round of random shaders, which must give the GL driver's values.
source "$(dirname "$0")/../render.sh"

export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++ GALLIVM_PERF=nopt
count=80

agree_with_gl() {
    local report prepared
    report=$("$BUILD_DIR/tests/random/random-shaders" "$1" 1 $count) || { echo "$report"; return 1; }
    # The round says little about the optimiser unless that often acts.
    prepared=$(grep -oP '\d+(?= with prepare)' <<<"$report")
    echo "$report"
    ((prepared >= count / 4))
}

for backend in cpu cuda; do
    can_render gl "random shaders for $backend" && can_render $backend "random shaders" &&
        check "random shaders on $backend" agree_with_gl $backend
done
finish
