# Sourced by the tests of glsl2cuda-run: writes ShaderToy exports, and reads .npy files.

source "$(dirname "${BASH_SOURCE[0]}")/../render.sh"
export XDG_CACHE_HOME=$scratch/cache LC_ALL=C
# AddressSanitizer misreports its own signal stack in a thread that is cancelled.
ASAN_OPTIONS+=:use_sigaltstack=0

# on_backends "NAMES" TITLE FUNCTION: runs the function on each back end that this machine has.
on_backends() {
    local backend
    for backend in $1; do
        can_render "$backend" "$2" && check "$2 on $backend" "$3"
    done
}
backend=cpu

render() {
    glsl2cuda-run render --backend "$backend" --size 4x4 "$@"
}

filter() {
    glsl2cuda-run filter --backend "$backend" "$@"
}

# refuses STATUS PATTERN ARGUMENTS...: render, or $command, fails so, and its message matches.
refuses() {
    local status=$1 pattern=$2 message got=0
    shift 2
    message=$(${command-render} "$@" 2>&1) || got=$?
    [[ $got == "$status" && $message == *$pattern* ]] || {
        echo "expected status $status and '$pattern' from $*, but got: $message"
        return 1
    }
}

# image BODY: a mainImage whose colour is c and whose coordinates are p.
image() {
    echo "void mainImage(out vec4 c, in vec2 p) { $1 }"
}

joined() {
    local IFS=,
    echo "$*"
}

# input CHANNEL TYPE ID SOURCE [FILTER [WRAP [VFLIP]]]
input() {
    printf '{"channel": %d, "ctype": "%s", "id": %d, "src": "%s", ' "$1" "$2" "$3" "$4"
    printf '"sampler": {"filter": "%s", "wrap": "%s", "vflip": "%s"}}' \
        "${5:-nearest}" "${6:-clamp}" "${7:-true}"
}

# pass TYPE ID CODE INPUT...
pass() {
    printf '{"type": "%s", "outputs": [{"id": %d}], "code": "%s", "inputs": [%s]}' \
        "$1" "$2" "${3//$'\n'/ }" "$(joined "${@:4}")"
}

# shadertoy PASS...
shadertoy() {
    printf '{"Shader": {"info": {"id": "test"}, "renderpass": [%s]}}\n' "$(joined "$@")"
}
A=257 B=258 C=259 CUBE=41 IMAGE=37

# One line of four numbers for each pixel, top row first.
pixels() {
    od -An -v -j128 -w16 -tf4 "$1"
}

# pixel_is FILE INDEX "R G B A" [TOLERANCE]: the index counts pixels from the top left.
pixel_is() {
    pixels "$1" | awk -v at="$2" -v expected="$3" -v tolerance="${4:-0.001}" '
        NR == at + 1 {
            split(expected, value)
            for (i = 1; i <= 4; i++)
                right += $i !~ /n/ && ($i - value[i]) ^ 2 <= tolerance ^ 2
            if (right != 4) print "got", $0, "expected", expected
        }
        END { exit right != 4 }'
}

# alike FILE FILE TOLERANCE PERCENT: that share of the pixels agree, and the picture is not flat.
alike() {
    paste <(pixels "$1") <(pixels "$2") | awk -v tolerance="$3" -v percent="$4" '
        {
            close_channels = 0
            for (i = 1; i <= 4; i++)
                close_channels += $i !~ /n/ && ($i - $(i + 4)) ^ 2 <= tolerance ^ 2
            agreeing += NF == 8 && close_channels == 4
            colours += !seen[$1, $2, $3]++
        }
        END {
            print agreeing, "of", NR, "pixels agree, in", colours, "colours"
            exit !(colours > 1 && agreeing * 100 >= NR * percent)
        }'
}
