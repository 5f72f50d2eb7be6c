#!/bin/bash
# Times one-pass ShaderToy shaders without inputs as plain `nvcc -arch=native` compiles the emitted
# file, against the runtime.
set -euo pipefail
(($#)) || { echo "usage: $0 SHADER..." >&2; exit 2; }
here=$(dirname "$0")
PATH=$here/../../build:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for shader; do
    folder=$scratch/${shader##*/}
    glsl2cuda -O2 "$shader" --standalone --namespace shader -o "$folder/shader.cuh"
    nvcc -arch=native -I"$folder" "$here/nvcc.cu" -o "$folder/timer" &
done
wait

for shader; do
    name=${shader##*/}
    echo "$name" "$("$scratch/$name/timer")" "$(glsl2cuda-run bench "$shader" --backend cuda \
        --time 10 --frames 1 --against none | awk -v name="$name" '$1 == name { print $2 }')"
done | awk '{ printf "%-24s nvcc %8.3f ms, runtime %8.3f ms\n", $1, $2, $3; sum += log($2 / $3) }
    END { printf "nvcc takes %.2fx the time of the runtime, as a geometric mean\n", exp(sum / NR) }'
