# Named constants: edits of them in the port, --define and --expose.
source "$(dirname "$0")/../runtime/helpers.sh"
export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++

edits_have_their_verdicts() {
    "$SOURCE_DIR/tests/port/edit-constants" "$SOURCE_DIR/tests/port/edits.glsl" >verdicts || return
    sed -nE 's/^ *(#define|const \w+) (\w+) .*\/\/ (agree|refused).*/\2: \3/p' \
        "$SOURCE_DIR/tests/port/edits.glsl" | sort >expected
    sed -nE 's/^edits.glsl (\w+: (agree|refused))/\1/p' verdicts | sort | diff expected -
}

# gives "R G B A" OPTION...
gives() {
    render a.glsl -o a.npy "${@:2}" && pixels_are a.npy 16 "$1"
}

# -O2 has the checker's values, and the port works them out in C++.
test_constexpr_built_ins_give_the_checkers_bits() {
    local x calls=()
    for x in -3.1415927 -0.7 1e-3 0.3 1.5707964 41. 977.3; do
        calls+=("vec4(sin($x), cos($x), tan($x), atan($x))" "vec4(radians($x), degrees($x), ceil($x), fract($x))"
            "vec4(sqrt(abs($x)), inversesqrt(abs($x)), log(abs($x)), log2(abs($x)))"
            "vec4(exp($x / 20.), exp2($x / 20.), pow(abs($x), 2.2), pow($x, 3.))"
            "vec4(asin(sin($x)), acos(cos($x)), atan($x, -2.), mod($x, 0.7))"
            "vec4(normalize(cross(vec3($x, 1, 2), vec3(3, $x, 5))), length(vec2($x, 3)))"
            "vec4(mix(vec2($x), vec2(1, 2), .3), dot(vec2($x), vec2(.1, .7)), distance(vec2($x), vec2(1)))"
            "vec4(clamp(vec2($x, 0), .1, .9), min(floor($x), sign($x)), max(abs(int($x)), 2))")
    done
    echo "const vec4 all[] = vec4[]($(joined "${calls[@]}"));" >a.glsl
    image 'c = all[int(p.x)];' >>a.glsl
    glsl2cuda a.glsl --standalone -o a.cu
    [[ $(sed '1,/^GLSL_BEGIN_SHADER/d' a.cu) != *'/*'* ]]
    render a.glsl -O0 --size ${#calls[@]}x1 -o port.npy
    render a.glsl -O2 --size ${#calls[@]}x1 -o fast.npy
    cmp port.npy fast.npy
    [[ -z $NVCC ]] || "$NVCC" -Werror all-warnings -ptx a.cu
}

test_skipped_groups_stay_as_comments() {
    printf '%s\n' '#ifndef SEEN' '#define SEEN' 'float once() { return 1.; }' '#endif' >guarded.glsl
    printf '%s\n' '#include "guarded.glsl"' '#include "guarded.glsl"' '#if 0' 'a */ b \' '' '#ifdef X' \
        '#endif' '#elif 1' "$(image 'c = vec4(once());')" '  #else' '  last' '  #endif' >a.glsl
    glsl2cuda a.glsl >a.cu
    diff <(grep '^// [#al]' a.cu) <(printf '// %s\n' '#define SEEN' '#if 0' 'a */ b \ //' '#ifdef X' \
        '#endif' '#elif 1' '#else' last '#endif')
}

tunable() {
    cat >a.glsl <<'END'
#define AA 1
#define GAIN 0.5
const vec2 shift = vec2(1, 2), other = vec2(0);
const float twice = GAIN * 2.;
float table[2 * AA];
void mainImage(out vec4 c, vec2 p) {
    const int count = 3;
    c = vec4(twice + 1. / GAIN, shift + other, count);
#if AA > 1
    c = -c;
#endif
}
END
}

test_define_replaces_macros_and_constants() {
    tunable
    gives '-8.25 -5 -6 -7' --define AA=2 --define GAIN=4 --define shift=5,6 --define count=9 --define count=7
    refuses 1 "no #define or constant 'gain'" a.glsl -o a.npy --define gain=1
    refuses 2 NAME=VALUE a.glsl -o a.npy --define GAIN
    refuses 1 '<command line>' a.glsl -o a.npy --define shift=nonsense
}

test_expose_makes_uniforms_with_defaults() {
    tunable
    local exposed=(--expose GAIN --expose shift --expose count)
    gives '3 1 2 3' "${exposed[@]}"
    gives '4.5 5 6 7' "${exposed[@]}" --set GAIN=2 --set shift=5,6 --set count=7
    gives '8.25 1 2 3' "${exposed[@]}" --define GAIN=4 -O0
    glsl2cuda a.glsl "${exposed[@]}" | grep 'vec2 shift = vec2(1.0f, 2.0f);'
    is_absent gl || gives '4.5 1 2 7' "${exposed[@]}" --set GAIN=2 --define count=7 --backend gl
}

test_in_a_chain_a_name_need_not_be_in_every_shader() {
    tunable
    image 'c = texelFetch(iChannel0, ivec2(p), 0);' >b.glsl
    gives '4.5 1 2 7' b.glsl --expose GAIN --set GAIN=2 --define count=7 2>messages
    [[ $(grep -c '^b.glsl: warning' messages) == 2 ]]
}

test_expose_says_why_not() {
    tunable
    refuses 1 "'AA' cannot be exposed: the preprocessor" a.glsl -o a.npy --expose AA
    refuses 1 'no number, vector or matrix' a.glsl -o a.npy --expose table
    refuses 1 'no constant of that name' a.glsl -o a.npy --expose missing
    echo 'const int N = 2; float a[N], written = 1.; void f() { written = 2.; const float k = 1.; }' >b.glsl
    image 'const float k = 2.; c = vec4(a[0] + k);' >>b.glsl
    refuses 1 "array's size*'N' is exposed" b.glsl -o a.npy --expose N
    refuses 1 'writes to it' b.glsl -o a.npy --expose written
    refuses 1 'different constants' b.glsl -o a.npy --expose k
}

if command -v python3 >/dev/null; then
    check "an edit has its effect, or stops the build" edits_have_their_verdicts
else
    skip "edits of constants" "Python is not installed"
fi
check_each_function test_
finish
