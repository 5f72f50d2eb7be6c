# The example shaders must translate without a warning, and give the GL driver's picture.
source "$(dirname "$0")/render.sh"

shaders=$SOURCE_DIR/shaders

has_dialect() {
    local name=${1##*/}
    glsl2cuda -Werror --check "$1" --reflect out.json && grep "\"dialect\": \"${name%.*}\"" out.json
}

agrees_with_driver() {
    local pictures=()
    [[ $1 == */transition.glsl ]] && pictures=(--channel0 "$shaders/courtyard/tile.png")
    glsl2cuda-run compare "$1" --backend cpu --size 160x90 --time 0.4 --frames 4 "$level" "${pictures[@]}"
}

check "every example translates without a warning" glsl2cuda -Werror --check "$shaders"
check_each "the dialect is told from" has_dialect "$shaders"/dialects/*
for level in -O0 -O2; do
    can_render gl "examples at $level" && check_each "the driver agrees with $level on" agrees_with_driver \
        "$shaders"/*.glsl "$shaders"/{coral/coral,courtyard/courtyard}.glsl "$shaders"/dialects/*
done
finish
