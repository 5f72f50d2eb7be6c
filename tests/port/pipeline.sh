# The class Pipeline, and --project.
source "$(dirname "$0")/../runtime/helpers.sh"
tile=$SOURCE_DIR/shaders/courtyard/tile.png

write_shaders() {
    cp "$tile" sky.png
    for face in '' _1 _3 _4 _5; do cp "$SOURCE_DIR/tests/cases/media/checks.png" "box$face.png"; done
    cp "$SOURCE_DIR/tests/cases/media/grey-key.png" box_2.png
    cp "$SOURCE_DIR/tests/fuzz/inputs/volume/bytes.bin" volume.bin
    shadertoy \
        "$(pass buffer $A "$(image 'if (int(p.x) % 5 == iFrame) discard; vec2 u = p / iResolution.xy;
            c = .5 * texture(iChannel0, u + .3) + textureLod(iChannel1, u, 1.5) + texture(iChannel2, u) +
            texture(iChannel3, u) + iChannelResolution[1].xyzz / 99.;')" "$(input 0 buffer $A a linear repeat)" \
            "$(input 1 texture 1 sky.png mipmap repeat)" "$(input 3 keyboard 3 keys)" \
            "$(input 2 texture 2 sky.png linear clamp false | sed 's/"vflip"/"srgb": "true", &/')")" \
        "$(pass cubemap $CUBE 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, iTime); }')" \
        "$(pass image $IMAGE "$(image 'vec2 u = p / iResolution.xy; vec3 d = vec3(sin(9. * u), u.x - .5);
            c = textureLod(iChannel0, u, 1.3) + textureLod(iChannel1, d, 2.) + textureLod(iChannel2, d, 1.) +
            texture(iChannel3, d) + iMouse + fract(iDate);')" "$(input 0 buffer $A a mipmap repeat)" \
            "$(input 1 cubemap $CUBE /media/previz/cubemap00.png mipmap)" "$(input 2 cubemap 4 box.png mipmap)" \
            "$(input 3 volume 5 volume.bin linear repeat)")" >everything.json
    echo 'uniform vec2 resolution, mouse; uniform sampler2D backbuffer; varying vec2 surfacePosition;
        void main() { gl_FragColor = vec4(surfacePosition, mouse) + texture2D(backbuffer, gl_FragCoord.yx / resolution); }' \
        >fed_back.frag
    echo 'o0 = vec4(FC.xy / r, t, 1) + texture(b1, FC.xy / r); o1 = texture(b0, FC.yx / r) * .4;' >outputs.frag
    echo '/*{"INPUTS": [{"NAME": "scale", "TYPE": "float", "DEFAULT": 4}], "PASSES": [{"TARGET": "small",
        "PERSISTENT": true, "FLOAT": true, "WIDTH": "floor($WIDTH / $scale)", "HEIGHT": "max(1, $HEIGHT * 1 / 2)"}, {}]}*/
        void main() { gl_FragColor = IMG_NORM_PIXEL(small, isf_FragNormCoord);
            if (PASSINDEX == 0) gl_FragColor += vec4(isf_FragNormCoord, RENDERSIZE / scale); }' >sized.fs
    image 'c = vec4(p / 99., 0, 1); for (int i = 0; i < 40; i++) c.z += sin(iTime * exp(float(i) / 20.)) / 9.;' >tabled.glsl
    { echo 'uniform float lift = 10.;' && image 'c = texture(iChannel0, vec2(.25, .75)) + lift;'; } >unfed.glsl
}

# translate_all LEVEL: the level of the last two.
translate_all() {
    write_shaders && glsl2cuda everything.json --project project && cp -r project/media . || return
    for shader in everything.json fed_back.frag outputs.frag unfed.glsl sized.fs tabled.glsl; do
        glsl2cuda "$shader" $([[ $shader == @(sized|tabled)* ]] && echo "$1") -o "${shader%.*}.cuh" || return
    done
}

program=(-std=c++17 -I. -Iproject -I"$SOURCE_DIR"/{translator,runtime-viewer} "$SOURCE_DIR/tests/port/pipeline.cu"
    project/files.cpp -L"$BUILD_DIR/.libs" -lglsl2cuda-run -o pipeline)
export LD_LIBRARY_PATH=$BUILD_DIR/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

build_test_program() {
    translate_all -O2 && grep -q table_launcher tabled.cuh &&
        "$NVCC" -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror "${program[@]}"
}

test_pipelines_give_the_runtimes_pictures_over_a_stand_in_for_cuda() {
    translate_all -O0
    "${CXX:-c++}" -Og -x c++ "${program[@]}"
    ./pipeline
}

# The names are for the shell and for CMake to trip over.
build_project() {
    cp "$tile" 'a "b" $c.png'
    shadertoy "$(pass image $IMAGE "$(image 'c = texture(iChannel0, p / 40.) + iTime;')" \
        "$(input 0 texture 1 'a \"b\" $c.png' mipmap)")" >'main;${x}.json'
    glsl2cuda 'main;${x}.json' --standalone --project 'my project' &&
        cmake -S 'my project' -B built -DCMAKE_CUDA_COMPILER="$NVCC" -DCMAKE_BUILD_TYPE=Debug &&
        MAKEFLAGS= cmake --build built && [[ -f built/media/picture_1.npy ]]
}

saves_the_runtimes_picture() {
    local options=(--size 48x27 --time 0.25 --frames 3)
    built/render "${options[@]}" -o ours.png &&
        glsl2cuda-run render -O0 --backend cuda 'main;${x}.json' "${options[@]}" -o right.png || return
    image 'c = texelFetch(iChannel0, ivec2(p), 0);' >show.glsl
    for picture in ours right; do
        render show.glsl --size 48x27 --channel0 $picture.png -o $picture.npy || return
    done
    alike ours.npy right.npy 0.005 100
}

fails_with() {
    command=glsl2cuda refuses "$@"
}

test_a_project_never_replaces_an_edited_file() {
    write_shaders
    glsl2cuda everything.json --project p
    glsl2cuda everything.json --project p
    echo '// mine' >>p/main.cu
    rm p/shader.cuh
    fails_with 1 "p/main.cu' exists and differs" everything.json --project p
    [[ $(tail -1 p/main.cu) == '// mine' && ! -e p/shader.cuh ]]
}

test_a_project_needs_its_media_and_one_picture_shader() {
    write_shaders
    mkdir elsewhere temporary
    mv sky*.png elsewhere
    TMPDIR=$PWD/temporary fails_with 1 'sky.png*--media' everything.json --project p
    [[ ! -e p && -z $(ls temporary) ]]
    glsl2cuda everything.json --project p --media elsewhere -DX=1 --math exact
    head -c128 p/media/cubemap_1.npy | grep -aq "'|u1'.*(6, "
    echo 'vec2 mainSound(int s, float t) { return vec2(0); }' >sound.glsl
    fails_with 1 'draws no picture' sound.glsl --project q
    fails_with 2 "one shader's file" sized.fs unfed.glsl --project q
    fails_with 2 'its own outputs' sized.fs --project q -o a.cu
    fails_with 2 'is for --project' sized.fs --media .
}

test_samplers_say_what_feeds_them() {
    write_shaders
    glsl2cuda everything.json -O2 >a.cu
    grep 'iChannel0{}; // the last frame of Buffer A; linear, repeating' a.cu
    grep 'iChannel0{}; // this frame of Buffer A; mipmapped, repeating' a.cu
    grep 'iChannel2{}; // cubemap_1; mipmapped' a.cu
}

test_a_standalone_file_can_take_the_whole_header() {
    image 'c = vec4(p, 0, 1);' >a.glsl
    glsl2cuda a.glsl --standalone | sed 's/vec4(p, 0, 1)/glsl::smoothstep(0.f, 1.f, p.yxyx())/' >a.cc
    if "${CXX:-c++}" -std=c++17 -fsyntax-only a.cc; then false; fi
    glsl2cuda --emit-header -o .
    sed 's|^// #include "glsl|#include "glsl|' a.cc | "${CXX:-c++}" -std=c++17 -fsyntax-only -I. -x c++ -
}

check_each_function test_
if [[ $NVCC ]]; then
    check "Pipelines of each kind compile without a warning" build_test_program
    check "a Pipeline refuses bad arguments" ./pipeline --without-gpu
    check "a project builds" build_project
    if can_render cuda "Pipelines and a project give the runtime's pictures"; then
        check "Pipelines give the runtime's pictures" ./pipeline
        check "a project saves the runtime's picture" saves_the_runtimes_picture
    fi
else
    skip "Pipelines and projects compile" "the CUDA toolkit is not installed"
fi
finish
