# Macros become functions wherever that means the same.
source "$(dirname "$0")/../runtime/helpers.sh"
export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++

# ports "R G B A" TEXT BODY: the port, which is left in a.cu, gives that colour at time 2.
ports() {
    printf '%s\n' "$2" "$(image "$3")" >a.glsl
    glsl2cuda a.glsl --emit-header -o a.cu
    "${CXX:-c++}" -std=c++17 -x c++ -fsyntax-only -Wall -Wextra -Werror a.cu
    render a.glsl -O0 --time 2 -o a.npy
    pixels_are a.npy 16 "$1"
}

has() {
    for text; do grep -qF -- "$text" a.cu || { cat a.cu && false; }; done
}

test_whole_expressions_become_functions() {
    ports '9 16 7 3' '#define SQ(x) ((x) * (x))
#define NORM(v) (SQ(v.x) + SQ(v.y))
#define SLOW (iTime * .5 + later(2.))
#define max(a, b) max(a, (b) + 1.)
float later(float x) { return x; }' \
        'c = vec4(SQ(iTime + 1.), SQ(vec2(iTime * 2.)).x, NORM(vec2(iTime, 1)) + max(iTime, 0.), SLOW);'
    has 'float SQ(float x)' 'vec2 SQ(vec2 x)' 'return SQ(v.x) + SQ(v.y);' 'SQ(uniform.iTime + 1.f)' \
        'SLOW(uniform)' 'max_(uniform.iTime, 0.f)'
}

test_what_a_call_would_change_stays_expanded() {
    ports '5 2 13 4' '#define LOOSE(x) x * 2.
#define TWICE(x) ((x) + (x))
#define PLUS_T(x) ((x) + t)
#define FIRST(v) (v).x
#define BUMP(x) (bump() + (x))
#define PICK(v, part) v.part
float count;
float bump() { return count += 1.; }' \
        'float t = 0.; int n = 0; TWICE(n++); c = vec4(0); FIRST(c) = LOOSE(1. + iTime); c.y = PLUS_T(float(n));
        c.z = BUMP(count) + TWICE(bump()) + 6.; c.w = PICK(vec2(4, t), x);'
    [[ $(grep -c '^// #define' a.cu) == 6 && $(grep -c '^GLSL_FN' a.cu) == 3 ]]
}

test_constants_keep_their_exact_forms() {
    ports '0.2 0.4 -8 0' '#define RGB(r, g, b) (vec3(r, g, b) / 255.)
#define CUBE(x, n) pow(x, n)
#define WRAP(x, y) mod(x, y)
const vec3 sky = RGB(51, 102., 0);' 'c = vec4(sky.xy, CUBE(-iTime, 3.), WRAP(41., 41.) + WRAP(iTime, iTime) + WRAP(p.x, .25));'
    has 'constexpr vec3 RGB(float r, float g, float b)' 'sky = RGB(51.0f, 102.f, 0.0f)' 'WRAP_2(41.f, 41.f)'
    [[ -z $NVCC ]] || "$NVCC" -Werror all-warnings -ptx a.cu
}

test_a_library_exports_its_macros() {
    cat >lib.glsl <<'END'
#define PI 3.14159265
#define TAU (2 * PI)
#define PHI (sqrt(5) * 0.5 + 0.5)
#define saturate(x) clamp(x, 0, 1)
#define ODD(n) ((n) & 1)
#define FAR(p, r) (length(p.xyz) > r)
#define LOOP(i) for (int i = 0; i < 3; i++)
#define SET(x) level = x
#define BROKEN(x) missing(x)
#define TYPE vec3
float level = 2.;
float scaled(float x) { return level * x; }
END
    glsl2cuda --library --emit-header lib.glsl -o lib.cuh 2>messages
    [[ ! -s messages ]]
    echo '#include "lib.cuh"
        static_assert(lib::TAU == 2 * lib::PI && lib::PHI > 1.618f && lib::PHI < 1.619f);
        int main() { return lib::saturate(2.f) + lib::saturate(glsl::vec3(-1, .5f, 0)).y + lib::ODD(7) +
                            lib::FAR(glsl::vec3(2), 1.f) + lib::scaled(1) != 5.5f; }' >main.cc
    "${CXX:-c++}" -std=c++17 -Wall -Wextra -Werror main.cc -o main
    ./main
}

check_each_function test_
finish
