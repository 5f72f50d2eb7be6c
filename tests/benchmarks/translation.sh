#!/bin/bash
# Times glsl2cuda against glslangValidator on a directory of mainImage files (*.glsl): all files in
# one process on one core, and a process for each. The rounds take turns; each figure is a median.
set -euo pipefail
[[ -d ${1-} ]] || { echo "usage: $0 DIRECTORY" >&2; exit 2; }
translator=$(dirname "$0")/../../build/glsl2cuda
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# glslang needs ShaderToy's declarations spelt out.
for file in "$1"/*.glsl; do
    name=${file##*/}
    cat - "$file" >"$scratch/${name%.*}.frag" <<'END'
#version 300 es
#define HW_PERFORMANCE 1
precision highp float;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 host_color;
void mainImage(out vec4, in vec2);
void main() { mainImage(host_color, gl_FragCoord.xy); }
END
done

ours_together() { "$translator" -j1 "$1" -o "$scratch/out"; }
glslang_together() { glslangValidator "$scratch"/*.frag; }
ours_apart() { printf '%s\0' "$1"/*.glsl | xargs -0 -n1 "$translator"; }
glslang_apart() { printf '%s\0' "$scratch"/*.frag | xargs -0 -n1 glslangValidator; }

seconds() {
    local TIMEFORMAT=%R
    { time "$@" &>/dev/null || true; } 2>&1
}

median() { sort -n "$1" | sed -n 2p; }

for way in together apart; do
    for _ in 1 2 3; do
        seconds "ours_$way" "$1" >>"$scratch/ours_$way"
        seconds "glslang_$way" >>"$scratch/glslang_$way"
    done
    awk -v way=$way -v ours="$(median "$scratch/ours_$way")" \
        -v glslang="$(median "$scratch/glslang_$way")" \
        'BEGIN { printf "%s: %.2f s, glslang %.2f s: %.1fx\n", way, ours, glslang, glslang / ours }'
done
