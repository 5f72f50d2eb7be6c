# Each shader in errors/ must be refused, with a first error on its `// error-line:`.
source "$(dirname "$0")/tap.sh"

is_refused() {
    local options=() messages status expected
    [[ ${1##*/} == pedantic-* ]] && options=(--pedantic)
    messages=$(glsl2cuda "${options[@]}" "$1" -o out.cu 2>&1)
    status=$?
    echo "$messages"
    expected=$(grep -aoP -m1 '// error-line: *\K\d+' "$1")
    [[ $status == 1 && ! -e out.cu && $messages =~ :([0-9]+):[0-9]+:\ error: ]] &&
        [[ ${BASH_REMATCH[1]} == "$expected" ]]
}

check_each refuses is_refused "$SOURCE_DIR"/tests/errors/*
finish
