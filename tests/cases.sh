# Each shader in cases/ must render to the value on its `// expect:` line, in every pixel.
source "$(dirname "$0")/render.sh"

renders_as_expected() {
    glsl2cuda-run render "$1" --backend "$backend" "$level" --size 8x8 --time 1.5 -o out.npy &&
        pixels_are out.npy 64 "$(LC_ALL=C grep -aoP -m1 '// expect:\K[-+.\deE ]+' "$1")"
}

cases=("$SOURCE_DIR"/tests/cases/*.*)
if ! command -v ffmpeg >/dev/null; then
    mapfile -t cases < <(grep -LE '[.]webm"' "${cases[@]}")
    skip WebM "no ffmpeg"
fi
for backend in cpu cuda; do
    can_render $backend cases || continue
    for level in -O0 -O2; do
        check_each "$backend $level" renders_as_expected "${cases[@]}"
    done
done
finish
