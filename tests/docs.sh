# In a `console` block of the docs, each line that starts with `$ ` is a command, which is run in
# docs/ and must print what follows it. To accept new output:
#     make -C build update-snapshots
source "$(dirname "$0")/tap.sh"

mapfile -t pages < <(grep -l '^```console' "$SOURCE_DIR"/docs/*.md)

with_fresh_output() (
    cd "$SOURCE_DIR/docs" || exit
    in_block=false
    while IFS= read -r line; do
        if [[ $line == '```'* ]]; then
            [[ $line == '```console' ]] && in_block=true || in_block=false
        elif $in_block; then
            [[ $line == '$ '* ]] || continue
            line+=$'\n'$(bash -o pipefail -c "${line#'$ '}" 2>&1 </dev/null) || exit
            [[ $line != *$'\n' ]] || exit
        fi
        printf '%s\n' "$line"
    done <"$1"
)

is_current() { with_fresh_output "$1" >page.md && diff -u "$1" page.md; }
update() { with_fresh_output "$1" >page.md && cp page.md "$1"; }

if [[ ${1-} == --update ]]; then
    check_each updates update "${pages[@]}"
else
    check_each "the commands print what is shown in" is_current "${pages[@]}"
fi
finish
