# Each input in snapshots/ must give the CUDA in NAME.cu and the messages in NAME.txt; a file that
# would be empty is left out. The CUDA must also compile without a warning.
# A line `// options: ...` in an input gives options. To accept new output:
#     make -C build update-snapshots
source "$(dirname "$0")/tap.sh"

snapshots=$SOURCE_DIR/tests/snapshots
shopt -s nullglob
inputs=("$snapshots"/*.{glsl,frag,fs,json})
expected_cuda=("$snapshots"/*.cu)

translate() {
    local options
    read -ra options < <(grep -aoP -m1 '// options: \K[^\\"]*' "$1")
    (cd "$snapshots" && glsl2cuda "${options[@]}" "${1##*/}") >actual.cu 2>actual.txt
    (($? <= 1))
}

is_unchanged() {
    translate "$1" && diff -uN "${1%.*}.cu" actual.cu && diff -uN "${1%.*}.txt" actual.txt
}

update() {
    translate "$1" || return
    for kind in cu txt; do
        rm -f "${1%.*}.$kind"
        [[ ! -s actual.$kind ]] || cp actual.$kind "${1%.*}.$kind"
    done
}

compiles_for_host() {
    "${CXX:-c++}" -std=c++17 -x c++ -fsyntax-only -Wall -Wextra -Werror -I"$scratch" "$1"
}

compiles_with_nvcc() {
    "$NVCC" -Werror all-warnings -I"$scratch" -c "$1" -o out.o
}

if [[ ${1-} == --update ]]; then
    check_each updates update "${inputs[@]}"
else
    check_each matches is_unchanged "${inputs[@]}"
    glsl2cuda --emit-header -o "$scratch"
    check_each "the host compiler takes" compiles_for_host "${expected_cuda[@]}"
    if [[ $NVCC ]]; then
        check_each "nvcc takes" compiles_with_nvcc "${expected_cuda[@]}"
    else
        skip "nvcc takes the snapshots" "the CUDA toolkit is not installed"
    fi
fi
finish
