# A shader is data: nothing in it becomes code or reaches memory that is not its own.
source "$(dirname "$0")/runtime/helpers.sh"

# Each would stop the compiler if it left its comment or its string.
test_comments_stay_comments() {
    printf '%s\n' '/* a *\' 'b \' '*/' '// ends in a trigraph ??/' 'const float a = 1.;' \
        $'// a backslash and a space \\ ' 'const float b = 2.;' $'/* *\xc2\x85/ #error \f#error */' \
        '/* *??/' '/ #error */' '#define TEXT R"(' '#pragma GCC error "pragma"' \
        '// */ #error' "$(image 'c = vec4(a, b, 0, 1);')" >a.glsl
    render a.glsl -o out.npy
    pixel_is out.npy 0 '1 2 0 1'
}

test_file_names_stay_names() {
    local name=$'-a"\n#error $(touch made) `touch made` *\\.glsl'
    image 'c = vec4(1);' >"./$name"
    render -o out.npy -- "$name"
    pixel_is out.npy 0 '1 1 1 1'
    glsl2cuda -g --standalone -- "$name" | c++ -std=c++17 -fsyntax-only -x c++ -
    [[ ! -e made ]]
}

test_json_fields_stay_text() {
    local text='"*/\\\n#error\r#error \u001b[2J ??/"'
    printf '{"info": {"id": %s, "name": %s, "username": %s}, "renderpass": [%s]}' "$text" "$text" "$text" \
        "{\"type\": \"image\", \"name\": $text, \"code\": \"$(image 'c = vec4(1);')\", \"inputs\": []}" >a.json
    glsl2cuda -g --standalone a.json -o a.cu
    c++ -std=c++17 -fsyntax-only -x c++ a.cu
    (($(grep -c $'\e' a.cu) == 0))
    glsl2cuda --unpack a.json -o tabs
    [[ $(find tabs -type f) == tabs/image.glsl ]]
}

test_names_reach_nothing_of_the_host() {
    local call
    for call in 'system(0)' '__builtin_trap()' 'exit(1)' '_Pragma(1)'; do
        image "$call;" >a.glsl
        refuses 1 error: a.glsl -o out.npy || return
    done
    { echo 'float abort(float x); ' && image 'c.x = abort(1.);'; } >a.glsl
    refuses 1 'never defined' a.glsl -o out.npy || return
    {
        echo 'float memcpy(float __asm__) { return __asm__; } float __builtin_trap() { return 2.; }'
        echo 'float _Pragma(float __attribute__) { return __attribute__; } float GLSL_FN = 4.;'
        image 'c = vec4(memcpy(1.), __builtin_trap(), _Pragma(3.), GLSL_FN);'
    } >a.glsl
    render a.glsl -o out.npy
    pixel_is out.npy 0 '1 2 3 4'
}

test_json_includes_nothing() {
    local line
    echo 'private words' >local.glsl
    for line in '#include \"local.glsl\"' "#include <$PWD/local.glsl>" \
        '#pragma glslify: f = require(./local.glsl)' '#iChannel0 \"file://local.glsl\"'; do
        shadertoy "$(pass image $IMAGE "$line\\n$(image 'c = vec4(1);')")" >a.json
        glsl2cuda -I. -E a.json &>said || grep error: said
        (($(grep -c private said) == 0))
    done
}

test_wild_indices_stay_inside() {
    cat >a.glsl <<'END'
uniform float table[2];
const float fixed_table[2] = float[](1., 2.);
struct S { vec2 v[2]; } global;
void set(out float x) { x = 3.; }
void mainImage(out vec4 c, vec2 p) {
    int far = 2000000000 + iFrame, wrapped = far * 2;
    float local[3];
    mat3 m;
    for (int i = far; i > 0; i += 100000000)
        local[i] = 5.;
    m[wrapped][far] = 7.;
    set(global.v[uint(far)][wrapped]);
    c = vec4(local[2], m[0][2], global.v[1].x, fixed_table[far] + table[wrapped]);
    c += texelFetch(iChannel0, ivec2(far, wrapped), far) * 0. + textureLod(iChannel0, vec2(1e38), 1e38) * 0.;
    c.x += float(far / iFrame + far % iFrame + (-2147483647 - 1) / (iFrame - 1)) * 0.;
}
END
    image 'c = vec4(1);' >white.glsl
    render white.glsl -o white.png
    render a.glsl --channel0 white.png -o out.npy
    pixel_is out.npy 0 '5 7 3 2'
}

# As much as the limits allow, on the smallest stacks: those of a quad's lanes.
test_largest_arrays_fit_the_stack() {
    {
        echo 'float[120000] f(float x) { float a[120000]; a[int(x)] = x; return a; }'
        image "int i = int(p.x); c = vec4(dFdx($(printf 'f(p.x)[i] + %.0s' {1..8})0.));"
    } >a.glsl
    (ulimit -s 1024 && render a.glsl -o out.npy)
    pixel_is out.npy 0 '8 8 8 8'
}

test_a_batch_outlives_an_endless_shader() {
    local status=0
    mkdir set
    image 'for (float x = p.x; x > 0.; x += 1.) c.x += 1.;' >set/a.glsl
    image 'c = p.xyxy / 8.;' >set/b.glsl
    glsl2cuda-run bench set --backend cpu --size 8x8 --timeout 1 >table || status=$?
    cat table
    ((status != 0))
    grep '^1 measured, 1 failed' table
}

test_a_closed_pipe_ends_quietly() {
    image '' >a.glsl
    printf '// %0999d\n' {1..999} >>a.glsl
    { glsl2cuda a.glsl 2>said || true; } | head -c 1
    (($(grep -vc 'Broken pipe' said) == 0))
}

test_a_failed_write_keeps_the_old_output() {
    local status=0
    image '' >a.glsl
    echo old >a.cu
    (ulimit -f 1 && glsl2cuda --standalone a.glsl -o a.cu) || status=$?
    ((status == 1))
    [[ $(<a.cu) == old && $(ls -A) == $'a.cu\na.glsl' ]]
}

test_a_killed_run_keeps_the_old_output() {
    image 'for (float x = p.x; x > 0.; x += 1.) c.x += 1.;' >endless.glsl
    echo old >out.png
    glsl2cuda-run render --backend cpu endless.glsl -o out.png &
    until compgen -G '.part-*' || ! kill -0 $!; do sleep 0.05; done
    kill -KILL $!
    local status=0
    wait $! || status=$?
    ((status == 137))
    [[ $(<out.png) == old ]]
}

test_picture_size() {
    image 'c = p.xyxy;' >a.glsl
    render a.glsl --size 32768x1 -o out.npy
    pixel_is out.npy 32767 '32767.5 0.5 32767.5 0.5'
    refuses 2 32768 a.glsl --size 1x32769 -o out.npy || return
}

check_each_function test_
finish
