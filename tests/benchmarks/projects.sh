#!/bin/bash
# Holds --project's programs to the runtime's pictures and speed. `build` needs no GPU.
#     projects.sh build FOLDER MEDIA LEVEL EXPORT.json...
#     projects.sh run FOLDER MEDIA
set -euo pipefail
(($# >= 3)) || { sed -n 's/^#    /usage:/p' "$0" >&2; exit 2; }
root=$(realpath "$(dirname "$0")/../..")
build=${BUILD_DIR:-$root/build}
folder=$(realpath -m "$2")
media=$(realpath "$3")

if [[ $1 == run ]]; then
    printf '%s\0' "$folder"/*-O? | xargs -0 -P "$(nproc)" -I{} \
        "$build/glsl2cuda-run" textures -w {}/shader.json --media "$media" -o {}/media
    LD_LIBRARY_PATH=$build/.libs:${LD_LIBRARY_PATH-} exec "$folder/measure" "$media" "$folder"/*-O?
fi

for export in "${@:5}"; do
    project=$folder/$(basename "$export" .json)-O$4
    "$build/glsl2cuda" -w -O"$4" "$export" --namespace shader --media "$media" --project "$project" || continue
    cp "$export" "$project/shader.json"
    rm -rf "$project/media"
    nvcc -O2 -arch="${ARCH:-sm_90}" -shared -cudart shared -Xcompiler -fPIC,-fno-gnu-unique -Xlinker -Bsymbolic,-s \
        -Dmain=run "$project/main.cu" -o "$project/render.so"
done
[[ -e $folder/measure ]] && exit
# One process serves all projects, so each finds its media in the current folder.
sed 's|std::filesystem::read_symlink("/proc/self/exe", error).parent_path()|std::filesystem::path(".")|
     s|bool write_png|bool unused|' "$project/files.cpp" >"$folder/files.cpp"
nvcc -O2 -cudart shared -Xlinker --export-dynamic,-rpath-link="$build/.libs" -I"$project" \
    -I"$root"/{translator,runtime-viewer} "$root/tests/benchmarks/projects.cc" "$folder/files.cpp" \
    -L"$build/.libs" -lglsl2cuda-run -o "$folder/measure"
