# Sourced by every shell test: TAP output, the programs' paths and a scratch directory.
# Outside `make check`, a test uses build/ unless BUILD_DIR names another directory.

SOURCE_DIR=${SOURCE_DIR:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)}
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
NVCC=${NVCC-$(command -v nvcc)}
PATH=$BUILD_DIR:$PATH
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
