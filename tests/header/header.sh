# glsl_compat.cuh under the host compilers: whole, in pieces, and in kernels written by hand.
# STEP=1 tries every piece alone, which takes minutes.
source "$(dirname "$0")/../tap.sh"

uses=$BUILD_DIR/tests/header/uses
kernels=$SOURCE_DIR/tests/header/kernels.cu
host_flags=(-x c++ -std=c++17 -Wall -Wextra -Werror -I"$BUILD_DIR")

"$uses" whole 1 >whole.cu
"$uses" alone "${STEP:-101}" >alone.cu

run_on_host() {
    "$@" "${host_flags[@]}" "$kernels" -o kernels && ./kernels
}

page_is_current() {
    "$BUILD_DIR/compat-header/generate-header" manual | diff - "$SOURCE_DIR/docs/builtins.md" ||
        { echo "run: make -C build update-builtins-page" && false; }
}

check "docs/builtins.md is current" page_is_current
check "g++ takes every overload and swizzle" g++ "${host_flags[@]}" -fsyntax-only whole.cu
check "g++ takes pieces alone" g++ "${host_flags[@]}" -fsyntax-only alone.cu
check "kernels by hand, optimised by g++" run_on_host g++ -O2

if command -v clang++ >/dev/null; then
    check "clang++ takes every overload and swizzle" clang++ "${host_flags[@]}" -fsyntax-only whole.cu
    check "kernels by hand do nothing undefined, with exact maths" run_on_host clang++ \
        -DGLSL_MATH_EXACT -fsanitize=undefined,float-cast-overflow -fsanitize-trap=all
    check "the lanes' switch assembles for aarch64" \
        clang++ --target=aarch64-linux-gnu "${host_flags[@]}" -c "$BUILD_DIR/glsl_compat.cuh" -o arm.o
else
    skip "clang++" "it is not installed"
fi
finish
