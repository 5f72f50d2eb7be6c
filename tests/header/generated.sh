# The generated conformance suite passes, and notices a broken header.
source "$(dirname "$0")/../render.sh"

conform() {
    glsl2cuda-run conform "$@" | tee log
    return "${PIPESTATUS[0]}"
}

passes_whole() {
    conform --backend "$1" "$2" && grep -Eq '^1[0-9]{3} passed, 0 failed, 0 skipped$' log &&
        grep -Eq '^inversesqrt +[0-9]+ +[0-9.e-]+ +[0-9.e-]+$' log
}

# The compiler gets the header with one edit made. Only the port uses all of it.
cat >broken-c++ <<'END'
#!/bin/bash
sed "$EDIT" | c++ "$@"
END
chmod +x broken-c++

# notices ONLY EDIT FAILURE
notices() {
    XDG_CACHE_HOME=$(mktemp -d -p "$PWD") GLSL2CUDA_CXX=$PWD/broken-c++ EDIT=$2 conform --backend cpu -O0 --only "$1"
    (($? == 1)) && grep -qF "FAIL generated $3" log
}

for backend in cpu cuda; do
    can_render $backend "the generated suite passes" || continue
    for level in -O0 -O2; do
        check "the generated suite passes at $level on $backend" passes_whole $backend $level
    done
done
check "it notices a slightly wrong constant" \
    notices 'degrees(' 's/57.2957795f/57.2958f/' 'degrees(vec3): component'
check "it notices a wrong edge" notices 'step(float, float)' 's/x >= edge/x > edge/' 'step(float, float)'
check "it notices a wrong read of a swizzle" \
    notices ' ivec3.rgb' 's/\(bgr() const { return\) {z, y, x}/\1 {z, x, y}/' \
    'swizzles of ivec3.rgb: read .bgr'
check "it notices a wrong store to a swizzle" \
    notices ' bvec2.st' '/set_ts/s/y = v.x, x = v.y/x = v.x, y = v.y/' 'swizzles of bvec2.st: write .ts'
check "it notices a wrong wrap" \
    notices 'textureLod(sampler2D,' 's/period - 1 - i/i - size/' 'textureLod(sampler2D, vec2, float)'
finish
