# Sourced by the shell tests that render.
source "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

# is_absent BACKEND: whether this machine has no device for it, and if so, why. A back end that fails
# in any other way counts as present, so that its tests run and fail.
is_absent() {
    local absences='this build has no cuda|no NVIDIA driver|no CUDA-capable device|update the driver'
    absences+='|needs sm_[0-9]+ or later|no OpenGL 4.5 driver'
    grep -E -m1 "^$1 +(0 +)?none: .*($absences)" <<<"$devices"
}
devices=$(glsl2cuda-run devices)

# can_render BACKEND LABEL: false, after a skip that says why, if the back end is absent.
can_render() {
    local reason
    reason=$(is_absent "$1") || return 0
    skip "$2 on $1" "${reason#*none: }"
    return 1
}

# pixels_are FILE.npy COUNT "R G B A": whether the file has that many pixels, all of that value.
pixels_are() {
    local header
    header=$(od -An -j8 -N2 -tu2 "$1") || return
    od -An -v -j$((10 + header)) -w16 -tf4 "$1" | LC_ALL=C awk -v count="$2" -v expected="$3" '
        BEGIN { wrong = split(expected, value) != 4 }
        {
            for (i = 1; i <= 4; i++)
                if ($i ~ /nan|inf/ || $i - value[i] > 1e-3 || value[i] - $i > 1e-3) {
                    print "got " $0 ", expected " expected
                    wrong = 1
                    exit
                }
        }
        END { exit wrong || NR != count }'
}
