# The harness itself: a test may skip only for a missing device, and cannot pass by checking nothing.
source "$(dirname "$0")/tap.sh"

# verdict DEVICES COMMANDS: the TAP of a test on a machine whose list of devices is this.
verdict() {
    printf '#!/bin/sh\necho "%s"\nexit 3\n' "$1" >glsl2cuda-run
    chmod +x glsl2cuda-run
    BUILD_DIR=$PWD bash -c "source '$SOURCE_DIR/tests/render.sh'; $2" || true
}

renders='can_render cuda it && check it glsl2cuda-run render'

test_a_missing_device_skips() {
    [[ $(verdict 'cuda    none: no NVIDIA driver is installed' "$renders") == 'ok 1'*'# SKIP no NVIDIA'* ]]
}

test_a_time_out_fails() {
    [[ $(verdict 'cuda 0  A GPU, sm_90' "$renders") == 'not ok 1'* ]]
}

test_a_broken_back_end_fails() {
    [[ $(verdict 'cuda    none: no CUDA device can be used: unknown error' "$renders") == 'not ok 1'* ]]
    [[ $(verdict '' "$renders") == 'not ok 1'* ]]
}

test_an_empty_list_of_checks_fails() {
    [[ $(verdict '' 'check_each_function nothing_') == 'not ok 1'* ]]
}

check_each_function test_
finish
