# Sourced by every shell test: TAP output, the programs' paths and a scratch directory.
# Outside `make check`, a test uses build/ unless BUILD_DIR names another directory.

SOURCE_DIR=${SOURCE_DIR:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)}
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
NVCC=${NVCC-$(command -v nvcc)}
PATH=$BUILD_DIR:$PATH
# A sanitizer's own status is 1, which many tests expect of the program.
export ASAN_OPTIONS=exitcode=99:${ASAN_OPTIONS-} UBSAN_OPTIONS=exitcode=99:${UBSAN_OPTIONS-}
scratch=$(mktemp -d)
cd "$scratch" || exit
declare -i tap_count=0 tap_failures=0

# check NAME COMMAND...: passes if the command succeeds. Its output is shown only if it fails.
check() {
    local name=$1 output
    shift
    tap_count+=1
    if output=$("$@" 2>&1); then
        echo "ok $tap_count - $name"
    else
        tap_failures+=1
        echo "not ok $tap_count - $name"
        sed 's/^/# /' <<<"$output"
    fi
}

# check_each LABEL FUNCTION FILE...: a check for each file, on all cores, each in a new directory.
check_each() {
    local label=$1 function=$2 results file
    local -i index=0
    shift 2
    (($#)) || check "$label (there is nothing to check)" false
    results=$(mktemp -d -p "$scratch")
    for file; do
        ((index < $(nproc))) || wait -n
        index+=1
        mkdir "$results/$index"
        # Not joined by &&, under which the function's `set -e` would have no effect.
        (
            cd "$results/$index" || exit
            "$function" "$file"
            (($? == 0)) && touch ../$index.ok
        ) &>"$results/$index.log" &
    done
    wait
    index=0
    for file; do
        index+=1
        check "$label ${file##*/}" tap_replay "$results/$index"
    done
}

# check_each_function PREFIX: a check for each function so named, which any failing command fails.
check_each_function() {
    check_each "$(basename "$0" .sh):" tap_run_strictly $(compgen -A function "$1")
}

tap_run_strictly() {
    set -ex -o pipefail
    "$1"
}

tap_replay() {
    cat "$1.log"
    [[ -e $1.ok ]]
}

# skip NAME REASON
skip() {
    tap_count+=1
    echo "ok $tap_count - $1 # SKIP $2"
}

# A test's last command. A test that ends early has no plan, which counts as an error.
finish() {
    echo "1..$tap_count"
    ((tap_failures == 0))
}

trap 'rm -rf "$scratch"' EXIT
