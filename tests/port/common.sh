# What passes have in common is printed once, and each pass still means what it did.
source "$(dirname "$0")/../runtime/helpers.sh"
export GLSL2CUDA_CXX=$SOURCE_DIR/tests/random/quick-c++

# two_passes COMMON BUFFER-TEXT BUFFER-BODY IMAGE-TEXT IMAGE-BODY: the image starts as the buffer.
two_passes() {
    printf '%s\n' "$1" >common.glsl
    printf '%s\n' '#include "common.glsl"' "$2" "$(image "$3")" >buffer.glsl
    printf '%s\n' '#iChannel0 "file://buffer.glsl"' '#include "common.glsl"' "$4" \
        "$(image "c = texelFetch(iChannel0, ivec2(p), 0); $5")" >a.glsl
    glsl2cuda a.glsl --emit-header -o a.cu
}

# appears COUNT PATTERN
appears() {
    [[ $(grep -c -- "$2" a.cu) == "$1" ]]
}

gives() {
    render a.glsl -O0 --time 2 -o a.npy && pixels_are a.npy 16 "$1"
}

test_common_is_printed_once() {
    two_passes '// The rules.
#define dt 0.5
#define ONLY_IN_IMAGE 7.
struct Cell { float mass; };
float total;
float later(Cell);
float age() { return iTime * dt; }
void add(Cell cell) { total += later(cell); }
float later(Cell cell) { return cell.mass; }
float weigh(float x) { return x; }' '' 'add(Cell(3.)); c = vec4(age(), total, 0, 0);' \
        'float weigh(vec2 v) { return v.y; }' 'add(Cell(dt)); c.z = total + weigh(1.); c.w = weigh(vec2(ONLY_IN_IMAGE));'
    for once in 'The rules' 'float dt' 'float ONLY_IN_IMAGE' 'struct Cell' 'float age(' 'void add(' 'weigh(float'; do
        appears 1 "$once"
    done
    gives '1 3 1.5 7'
    printf '%s\n' '#include "a.cu"' 'static_assert(a::buffer_a::dt == a::image::dt);' \
        'float f(a::buffer_a::Uniforms u, a::image::Cell c) { return a::buffer_a::age(u) + c.mass; }' >use.cc
    "${CXX:-c++}" -std=c++17 -fsyntax-only -Wall -Werror use.cc
    [[ -z $NVCC ]] || "$NVCC" -Werror all-warnings -ptx a.cu
}

test_what_differs_is_repeated_with_its_callers() {
    two_passes 'float gain = 2.;
float hook();
float scaled() { return gain; }
float twice() { return 2. * scaled(); }
float hooked() { return hook(); }
float same() { return 5.; }' 'float hook() { return 1.; }' 'gain = 3.; c = vec4(twice(), hooked(), 0, same());' \
        'float hook() { return 10.; }' 'c.z = twice() + hooked() + same();'
    appears 2 'float twice('
    appears 2 'float hooked('
    appears 1 'float same('
    gives '6 1 19 5'
}

test_a_pass_has_no_copy_of_what_it_never_calls() {
    two_passes 'float gain = 2.; float scaled() { return gain; } float idle() { return scaled(); }' \
        '' 'gain = 3.; c = vec4(scaled());' '' 'c.x = gain;'
    appears 1 'float scaled('
    appears 1 'float idle('
    gives '2 3 3 3'
}

test_names_do_not_meet_in_the_common_namespace() {
    two_passes '#define K 1.
float first() { return 0.; }
#undef K
#define K 2.
const float image = 3., common_ = 0.;
struct buffer_a { float x; };
float last() { float Uniforms = iTime; return Uniforms; }' '' 'c = vec4(K, image, buffer_a(4.).x, last());' '' 'c += K - image;'
    gives '1 2 3 1'
}

test_a_common_constant_has_the_premises_of_all_passes() {
    two_passes $'#define AA 1\n#define SUM 1. + 2.\nconst int N = 2;' $'#if AA > 1\n#endif' \
        'c = vec4(SUM * 2., 7 / N, 0, 0);' '' 'c += SUM; c.x += float(AA) + float(N);'
    appears 1 'PREMISE(AA, AA <= 1)'
    appears 1 'PREMISE(SUM, SUM == 3.0f)'
    appears 1 'PREMISE(N, N >= 1'
    appears 1 'int N ='
}

test_any_pass_can_be_the_picture() {
    shadertoy "$(pass buffer $A "$(image 'c = texelFetch(iChannel0, ivec2(p), 0) + vec4(1, 2, 3, 4);')" "$(input 0 buffer $A a)")" \
        "$(pass buffer $B "$(image 'c = vec4(p, 0, 5);')")" \
        "$(pass cubemap $CUBE 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, 1); }')" \
        "$(pass image $IMAGE "$(image 'c = vec4(9);')")" >a.json
    render a.json --pass 'Buffer A' --frames 3 -o a.npy
    pixels_are a.npy 16 '3 6 9 12'
    render a.json --pass 'buffer b' -O0 -o a.npy
    pixel_is a.npy 1 '1.5 3.5 0 5'
    render a.json --pass 'Cube A' --size 3x2 -o a.npy
    pixel_is a.npy 0 '0 -1 0 1' 0.01
    pixel_is a.npy 2 '0 0 -1 1' 0.01
    pixel_is a.npy 3 '1 0 0 1' 0.01
    render a.json --pass Image -o a.npy
    pixels_are a.npy 16 '9 9 9 9'
    refuses 1 "has 'Buffer A', 'Buffer B', 'Cube A', 'Image'" a.json --pass 'Buffer C' -o a.npy
    is_absent gl || { render a.json --pass 'Buffer B' --backend gl -o a.npy && pixel_is a.npy 1 '1.5 3.5 0 5'; }
}

check_each_function test_
finish
