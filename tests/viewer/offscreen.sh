# The viewer on each back end, in a window that needs no display: its pixels, and its memory.
# RELOADS sets how many saves the memory is watched over.
source "$(dirname "$0")/helpers.sh"
export SDL_VIDEODRIVER=offscreen

# A buffer with feedback, mipmaps and a picture, so that a reload has much to free.
scene() {
    shadertoy "$(pass buffer $A "$(image 'c = .9 * texture(iChannel0, p / iResolution.xy) + .2 * sin(p.xyxy / 9. + iTime);')" \
        "$(input 0 buffer $A '' mipmap)")" \
        "$(pass image $IMAGE "$(image "c = texture(iChannel0, p / iResolution.xy) * texture(iChannel1, p / $1.);")" \
            "$(input 0 buffer $A '' mipmap)" "$(input 1 texture 1 tile.png mipmap repeat)")"
}
cp "$SOURCE_DIR/shaders/courtyard/tile.png" .

presents_what_render_saves() {
    scene 50 >a.json
    local options=(a.json --backend "$backend" --size 333x201 --frames 5 --time 3)
    glsl2cuda-run view "${options[@]}" -o window.png && render "${options[@]}" -o rendered.png &&
        cmp window.png rendered.png
}

# In KiB: the viewer's share of the host's memory, and what is in use on the whole GPU, which
# must be otherwise idle.
memory() {
    awk '/^RssAnon/ { printf "%d ", $2 }' "/proc/$viewer/status"
    if [[ $backend == cuda ]]; then
        echo $((1024 * $(nvidia-smi -i 0 --query-gpu=memory.used --format=csv,noheader,nounits)))
    else
        echo 0
    fi
}

# The frame that follows a reload holds some megabytes for a moment.
has_settled() {
    [[ $(memory) == "$(sleep 0.2 && memory)" ]]
}

# A save counts as a reload only once the first load is over, which nothing announces.
has_started() {
    has_said reloaded || { touch a.json && sleep 0.2 && false; }
}

reloads_leave_memory_flat() {
    local -i save reloads warm=20 count=${RELOADS:-60} limit=2048
    local before after
    trap stop_all EXIT
    scene 50 >0.json && scene 60 >1.json && cp 0.json a.json
    export MALLOC_MMAP_THRESHOLD_=65536 # or malloc keeps megabytes of freed memory for later
    start_viewer a.json --size 320x180 --paused
    eventually has_started || return
    for ((save = 1; save <= warm + count; save++)); do
        reloads=$(grep -c reloaded log)
        cp $((save % 2)).json a.tmp && mv a.tmp a.json
        says reloaded $((reloads + 1)) || return
        if ((save == warm)); then
            eventually has_settled && read -ra before < <(memory) || return
        fi
    done
    eventually has_settled && read -ra after < <(memory) || return
    echo "KiB on the host and the GPU: ${before[*]} before $count reloads, ${after[*]} after" >>measured
    ((before[0] > 0 && after[0] > 0 && after[0] - before[0] < limit && after[1] - before[1] < limit))
}

prints_for_one_pixel() {
    {
        echo '#extension GL_EXT_debug_printf : require'
        image 'c = vec4(1); debugPrintfEXT("%.1v2f in frame %d", p, iFrame);'
    } >a.glsl
    [[ $(render a.glsl --debug-pixel 3,1 -o a.png) == '3.5, 1.5 in frame 0' ]] &&
        glsl2cuda-run view a.glsl --backend "$backend" --size 8x8 --frames 2 --debug-pixel 3,1 >output &&
        [[ $(grep 'in frame' output) == $'3.5, 1.5 in frame 0\n3.5, 1.5 in frame 1' ]]
}

ends_cleanly_after_a_device_error() {
    echo 'GLSL_FN bool shade(const Uniforms &u, glsl::vec2, glsl::vec4 &) {
              if (u.iFrame == 2) __trap();
              return true;
          }' >trap.cu
    timeout 60 glsl2cuda-run view trap.cu --backend cuda --size 64x64 2>log
    (($? == 3)) && grep 'error: CUDA failed' log
}

on_backends "cpu cuda" "debugPrintfEXT prints for the chosen pixel" prints_for_one_pixel
on_backends cuda "a device error ends the viewer cleanly" ends_cleanly_after_a_device_error
on_backends "cpu cuda" "the window's pixels equal render's" presents_what_render_saves
on_backends "cpu cuda" "reloads leave memory flat" reloads_leave_memory_flat
[[ ! -e measured ]] || sed 's/^/# /' measured
finish
