# Each shader in ir/ is named after a step of the optimiser, and must give the dump in NAME.ir after
# that step. Some steps only note facts, which no dump shows; a line `// shown by: STEP` then names
# the later step that acts on them. To accept new output:
#     make -C build update-snapshots
source "$(dirname "$0")/tap.sh"

inputs=("$SOURCE_DIR"/tests/ir/*.glsl)

# dump STEP FILE
dump() {
    glsl2cuda -O2 --verify-ir --dump-ir="$1" "$2"
}

step_of() {
    local name=${1##*/}
    echo "${name%%[-.]*}"
}

shown_step_of() {
    grep -oP -m1 '^// shown by: \K\w+' "$1" || step_of "$1"
}

is_unchanged() {
    dump "$(shown_step_of "$1")" "$1" >actual.ir && diff -u "${1%.*}.ir" actual.ir
}

update() {
    dump "$(shown_step_of "$1")" "$1" >actual.ir && cp actual.ir "${1%.*}.ir"
}

# A step is dumped only if it claims a change. The text must bear that out.
shows_its_step() {
    dump all "$1" >all.ir && grep "^; Image, after $(step_of "$1")\$" all.ir &&
        awk -v step="$(shown_step_of "$1")" '
            /^; / { name[++count] = $NF; next }
            { text[count] = text[count] $0 "\n" }
            END {
                for (i = 1; i <= count; i++)
                    if (name[i] == step)
                        exit text[i] == text[i - 1]
                exit 1
            }' all.ir
}

test_every_step_has_a_shader() {
    local steps step
    steps=$(grep -oP '\.name = "\K\w+' "$SOURCE_DIR/translator/ir/optimise.c")
    for step in $steps; do
        [[ -f $SOURCE_DIR/tests/ir/$step.glsl ]]
    done
}

# tables_the_sum LOOP: a pixel is left with one lookup and its own two products.
tables_the_sum() {
    cat >sum.glsl <<END
#define ADD sum += sin(float(i) * iTime)
float total(int count) { float sum = 0.0; $1 return sum; }
void mainImage(out vec4 c, vec2 p) { c.x = p.x * p.y * total(64); }
END
    dump last sum.glsl >sum.ir || return
    cat sum.ir
    [[ $(sed -n '/^routine shade/,$p' sum.ir | grep -oP '= \K\w+' | sort | xargs) == 'lookup mul mul' ]]
}

if [[ ${1-} == --update ]]; then
    check_each updates update "${inputs[@]}"
else
    check_each matches is_unchanged "${inputs[@]}"
    check_each "its step changes" shows_its_step "${inputs[@]}"
    check_each_function test_
    for loop in \
        'for (int i = 0; i < 64; i++) ADD;' \
        'int i = 0; while (i < 64) { ADD; i++; }' \
        'int i = 0; do { ADD; } while (++i < 64);' \
        'for (int i = 0; i != 64; i++) ADD;' \
        'for (uint i = 0u; i < 64u; i++) ADD;' \
        'for (int i = 0; i < count; i++) ADD;'; do
        check "the sum is tabled in: $loop" tables_the_sum "$loop"
    done
fi
finish
