# Sourced by the viewer's tests: starts it, and waits for what it shows and says.

source "$(dirname "${BASH_SOURCE[0]}")/../runtime/helpers.sh"
unset WAYLAND_DISPLAY SDL_VIDEODRIVER
export SDL_AUDIODRIVER=dummy
SCREEN_WIDTH=800 SCREEN_HEIGHT=600

# eventually COMMAND...: waits for it to succeed. The limit only ends a test that has failed.
eventually() {
    local - deadline=$((SECONDS + 60))
    set +x
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > deadline)) || [[ -n ${viewer-} && ! -d /proc/$viewer ]]; then
            "$@" && return
            cat log
            return 1
        fi
        sleep 0.02
    done
}

start_viewer() {
    glsl2cuda-run view --backend "$backend" "$@" >output 2>log &
    viewer=$!
}

stop_all() {
    kill -KILL ${viewer-} 2>/dev/null || true
    kill ${server-} 2>/dev/null || true
}

start_server() {
    trap stop_all EXIT
    Xvfb -displayfd 3 -screen 0 ${SCREEN_WIDTH}x${SCREEN_HEIGHT}x24 -fbdir . -nocursor -noreset \
        -nolisten tcp 3>display 2>server.log &
    server=$!
    eventually test -s display
    export DISPLAY=:$(<display)
}

# view ARGUMENTS...: a window of 400x300 in the top left corner of a new screen, with the focus.
view() {
    start_server
    start_viewer --size 400x300 "$@"
    eventually grep -q 'display: ' log
    window=$(xdotool search --onlyvisible --name glsl2cuda)
    xdotool windowmove --sync "$window" 0 0 windowfocus --sync "$window" mousemove 700 500
}

# quits: the viewer ends at a key, with status 0.
quits() {
    xdotool key ctrl+q
    wait "$viewer" || {
        echo "it ended with status $?" | cat - log
        return 1
    }
    viewer=
}

# colour_at X Y: the screen's pixel as rrggbb, counted from the top left.
colour_at() {
    local size bytes
    size=$(stat -c %s Xvfb_screen0)
    read -ra bytes < <(od -An -tx1 -N3 Xvfb_screen0 \
        -j $((size - 4 * (SCREEN_WIDTH * (SCREEN_HEIGHT - $2) - $1))))
    echo "${bytes[2]}${bytes[1]}${bytes[0]}"
}

colour_is() {
    local colour
    colour=$(colour_at "$1" "$2")
    echo "the pixel at $1, $2 is $colour"
    [[ $colour == $3 ]]
}

# shows X Y PATTERN
shows() {
    eventually colour_is "$@"
}

# says PATTERN [COUNT]
says() {
    eventually has_said "$@"
}

has_said() {
    (($(grep -c -- "$1" log) >= ${2:-1}))
}

# bytes R G B: a mainImage whose channels are these expressions, from 0 to 255.
bytes() {
    image "c = vec4(vec3($1, $2, $3) / 255., 1);"
}

# same_picture A B: two PNG files have the same colours.
same_picture() {
    ffmpeg -v error -y -i "$1" -f rawvideo -pix_fmt rgb24 first.rgb &&
        ffmpeg -v error -i "$2" -f rawvideo -pix_fmt rgb24 - | cmp first.rgb -
}
