#!/bin/bash
# glsl2cuda-run conform, on the small suites in tests/conform.
source "$(dirname "$0")/render.sh"

suites=$SOURCE_DIR/tests/conform

conform() {
    glsl2cuda-run conform --backend cpu -j 1 "$@"
}

# ends_with STATUS ARGUMENT...: the output goes to the file `out`.
ends_with() {
    local status=0
    conform "${@:2}" &>out || status=$?
    cat out
    ((status == $1))
}

passes_on() {
    glsl2cuda-run conform --backend "$1" "$2" "$suites" >out
    local status=$?
    cat out
    ((status == 0)) && [[ $(tail -n 1 out) == "6 passed, 0 failed, 1 skipped" ]] &&
        grep -q '^SKIP .*values.test varying: needs a vertex shader$' out
}

test_failures_show_both_values() {
    sed 's/in0.yx/in0.xx/; s/4000000000u/4000000002u/; s/1.0 \* 2/2.0/' "$suites/values.test" >a.test
    sed 's/10 0 5 5/10 0 6 5/' "$suites/rectangles.shader_test" >b.shader_test
    ends_with 1 a.test b.shader_test --junit results.xml
    grep -F 'FAIL a.test values.rows: out0 in run 1: expected (-6, 3), got (3, 3)' out
    grep -F 'values.wide: out1 & 255u in run 1: expected (1), got (3)' out
    grep -F 'refused: expected an error, but it compiles' out
    grep -F 'b.shader_test: pixel (15, 4): expected (0, 0, 1, 0), got (0.5, 0, 0, 1)' out
    [[ $(tail -n 1 out) == "1 passed, 4 failed, 1 skipped" ]]
    grep -F 'tests="6" failures="4" errors="0" skipped="1"' results.xml
    grep -F 'name="values.wide"><failure message="out1 &#38; 255u' results.xml
}

test_an_endless_case_fails_alone() {
    sed 's/discard;/for (;;);/' "$suites/rectangles.shader_test" >endless.shader_test
    ends_with 1 endless.shader_test "$suites/rectangles.shader_test" --timeout 1
    [[ $(tail -n 1 out) == "1 passed, 1 failed, 0 skipped" ]]
}

test_only_chooses_cases() {
    ends_with 0 "$suites" --only refused
    [[ $(tail -n 1 out) == "1 passed, 0 failed, 0 skipped" ]]
    ends_with 1 "$suites" --only nothing-has-this-name
}

test_skips_give_their_reasons() {
    sed 's/^SIZE.*/GL_ARB_bindless_texture/' "$suites/rectangles.shader_test" >a.shader_test
    sed 's/^ortho/blit color/' "$suites/rectangles.shader_test" >b.shader_test
    sed 's/colors\[which\]/gl_Color/' "$suites/rectangles.shader_test" >c.shader_test
    ends_with 0 .
    grep -F 'a.shader_test: needs GL_ARB_bindless_texture' out
    grep -F "b.shader_test: uses the command 'blit'" out
    grep -F 'c.shader_test: needs a vertex shader' out
}

test_bad_input_is_named() {
    printf 'case a\n  expect wonders\nend\n' >bad.test
    ends_with 1 bad.test
    grep -F 'FAIL bad.test: line 2 is not valid' out
    ends_with 1 missing.test
    grep -F 'cannot read missing.test' out
    ends_with 2 bad.test --junit bad.test
    grep wonders bad.test
}

for backend in cpu cuda gl; do
    can_render $backend conform || continue
    for level in -O0 -O2; do
        check "conform $level on $backend" passes_on $backend $level
    done
done
check_each_function test_
finish
