# Sourced by the shell tests that render.
source "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

# can_render BACKEND LABEL: whether the back end works here. If it is missing, skips and says why.
can_render() {
    local reason
    reason=$(glsl2cuda-run render "$SOURCE_DIR/tests/cases/entry-coordinates.glsl" --backend "$1" \
        --size 8x8 -o "$scratch/probe.npy" 2>&1)
    (($? == 3)) || return 0
    skip "$2 on $1" "$(head -n 1 <<<"$reason")"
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
