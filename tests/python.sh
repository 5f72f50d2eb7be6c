# Makes the package's wheel, installs it in a new virtual environment, and runs python/tests there.
# With --from-git, pip builds it from the last commit, which takes a minute or two.
source "$(dirname "$0")/tap.sh"
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 MAKEFLAGS=

# Debian's packages are for its own Python, which need not be the first on the PATH.
for python in python3 /usr/bin/python3 ''; do
    "$python" -c 'import setuptools, numpy, pip, pytest, wheel' 2>/dev/null && break
done

pip() {
    venv/bin/python -m pip "$@" --no-build-isolation --no-index --no-deps
}

install_wheel() {
    mkdir source &&
        (cd "$SOURCE_DIR" && cp -r --parents pyproject.toml setup.py configure.ac docs/python.md python/glsl2cuda "$scratch/source") &&
        chmod -R u+w source && GLSL2CUDA_BUILD_DIR=$BUILD_DIR pip wheel ./source && pip install glsl2cuda-*.whl
}

loads_nothing_heavy() {
    venv/bin/python -c 'import glsl2cuda; print(open("/proc/self/maps").read())' >maps &&
        grep -q "$scratch/venv/.*/_native" maps && ! grep -E '/lib(SDL|X11|E?GL|cuda|nvrtc)' maps
}

if [[ -z $python ]] || ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    skip "the Python package" "there is no Python 3.11 with numpy, pip, pytest, setuptools and wheel"
    finish
    exit
fi
check "a virtual environment" "$python" -m venv --without-pip --system-site-packages venv
if [[ ${1-} == --from-git ]]; then
    check "pip installs from a git URL" pip install "git+file://$SOURCE_DIR"
else
    check "pip makes and installs a wheel" install_wheel
fi
check "it loads without SDL, X11, GL or CUDA" loads_nothing_heavy
check "python/tests" bash -c 'set -o pipefail; venv/bin/python -m pytest -q -rfEs "$0" | tee results' "$SOURCE_DIR/python/tests"
while read -r count reason; do
    skip "$count of python/tests" "$reason"
done < <(awk -F'[][]|:[0-9]+: ' '/^SKIPPED/ { count[$4] += $2 } END { for (r in count) print count[r], r }' results)
finish
