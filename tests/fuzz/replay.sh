# Each fuzz target must survive the inputs that are kept for it.
source "$(dirname "$0")/../tap.sh"

for inputs in "$SOURCE_DIR"/tests/fuzz/inputs/*; do
    check "${inputs##*/} survives its inputs" "$BUILD_DIR/tests/fuzz/${inputs##*/}" "$inputs"/*
done
finish
