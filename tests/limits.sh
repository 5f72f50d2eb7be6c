# Each limit of docs/limits.md, from both sides, through the whole translation.
source "$(dirname "$0")/tap.sh"

# The sanitizers need more address space, and far more time for the largest shaders.
sanitized() { grep -q __asan_init "$BUILD_DIR/glsl2cuda"; }
sanitized || ulimit -v 2000000

limit() {
    echo $(($(sed -n "s/^ *LIMIT_$1 = \([^,]*\),.*/\1/p" "$SOURCE_DIR/translator/base/limits.h")))
}

# repeat COUNT TEXT: @ stands for 1, 2, 3..., and ~ for the number before.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        parts = split(text, part, /[@~]/)
        for (k = 1; k <= parts; k++)
            mark[k] = substr(text, at += length(part[k]) + 1, 1)
        for (i = 1; i <= count; i++)
            for (k = 1; k <= parts; k++)
                printf "%s%s", part[k], k == parts ? "" : mark[k] == "@" ? i : i - 1
    }'
}

begin() { echo 'void mainImage(out vec4 c, vec2 p) { float x = p.x, t = iTime;'; }
end() { echo 'c = vec4(x); }'; }
image() { begin && echo "$@" && end; }

# Twice in a batch, on both kinds of thread. Without a limit, a thread's default stack is small.
translates() {
    cp "$1" twin.glsl
    (ulimit -s "$(ulimit -Hs)" && glsl2cuda -w -j2 "$1" twin.glsl -o out/)
}

# is_limit WRITER N MESSAGE: the shader for N translates, and the one for N + 1 is refused.
is_limit() {
    local status=0
    $1 $(($2 + 1)) >past.glsl
    glsl2cuda past.glsl -o past.cu 2>messages || status=$?
    cut -c -200 messages
    ((status == 1)) && grep -q "error: .*$3" messages || return
    $1 "$2" >within.glsl
    if (($(stat -c %s within.glsl) < 500000)); then
        translates within.glsl
    else
        glsl2cuda -w within.glsl -o within.cu
    fi
}

file_of() { image && head -c $(($1 - $(image | wc -c))) /dev/zero | tr '\0' ' '; }
test_file_size() { is_limit file_of "$(limit FILE_SIZE)" 'limit of 32 MB'; }

# The host's wrapper takes a few tokens too.
tokens_of() { image && head -c $(($1 - ($1 == $(limit TOKENS)) * 1000)) /dev/zero | tr '\0' ';'; }
test_tokens() { is_limit tokens_of "$(limit TOKENS)" 'limit of 6000000 tokens'; }

doubling_macros() { echo '#define M0' && repeat "$1" '#define M@ M~ M~\n' && image "M$1"; }
test_macro_tokens() { is_limit doubling_macros 20 'limit of 4000000 tokens'; }

macro_chain() { echo '#define M0 1.0' && repeat "$1" '#define M@ M~\n' && image "x = M$1;"; }
test_macro_depth() { is_limit macro_chain $(($(limit MACRO_DEPTH) - 1)) 'limit of 1000'; }

macro_with() { echo "#define M($(repeat $(($1 - 1)) 'a@, ')z) z" && image; }
test_macro_parameters() { is_limit macro_with "$(limit MACRO_PARAMETERS)" 256; }

include_chain() {
    echo >0.h
    for ((i = 1; i < $1; i++)); do echo "#include \"$((i - 1)).h\"" >$i.h; done
    echo "#include \"$(($1 - 1)).h\"" && image
}
test_include_depth() { is_limit include_chain "$(limit INCLUDE_DEPTH)" 'limit of 64'; }

includes() { echo >0.h && repeat "$1" '#include "0.h"\n' && image; }
test_includes() { is_limit includes "$(limit INCLUDES)" 'limit of 20000 files'; }

nested_calls() { image "x = $(repeat "$1" 'sin(x + ')t$(repeat "$1" ')');"; }
nested_loops() {
    image "$(repeat $(($1 - 1)) 'for (int i@ = 0; i@ < 2; i@++) {\n')x = dFdx(x);$(repeat $(($1 - 1)) '}')"
}
test_brackets() {
    is_limit nested_calls $(($(limit BRACKET_DEPTH) - 1)) 'limit of 1000'
    is_limit nested_loops $(($(limit BRACKET_DEPTH) - 1)) 'limit of 1000'
}

sum() { image "x = $(repeat "$1" 'x++ + ')t;"; }
choices() { image "x = $(repeat "$1" 'x < @.0 ? t : ')t;"; }
test_expression_height() {
    is_limit sum $(($(limit EXPRESSION_HEIGHT) - 3)) 'limit of 5000'
    is_limit choices $(($(limit EXPRESSION_HEIGHT) - 3)) 'limit of 5000'
}

else_ifs() { image "$(repeat "$1" 'if (x < @.0) x += sin(t); else\n') x = dFdx(x);"; }
# The deepest that the steps ever recurse.
ifs_round_a_sum() { image "$(repeat "$1" 'if (x < @.0)\n') x = $(repeat 4990 'x++ + ')t;"; }
test_statement_height() {
    is_limit else_ifs $(($(limit STATEMENT_HEIGHT) - 2)) 'limit of 5000'
    is_limit ifs_round_a_sum $(($(limit STATEMENT_HEIGHT) - 2)) 'limit of 5000'
}

dimensions() { image "float a$(repeat "$1" '[1]');"; }
test_dimensions() { is_limit dimensions "$(limit ARRAY_DIMENSIONS)" 32; }

location() { echo "layout(location = $1) uniform float u;" && image; }
test_layout_value() { is_limit location "$(limit LAYOUT_VALUE)" location; }

global_array() { echo "float a[$1];" && image 'x = a[int(x)];'; }
test_array_size() { is_limit global_array "$(limit TYPE_COMPONENTS)" 'more than 4194304 values'; }

nested_structs() {
    echo 'struct S0 { float a; };' && repeat $(($1 - 1)) 'struct S@ { S~ a; };\n'
    image "S$(($1 - 1)) s; x += float(s == s);"
}
test_type_nesting() { is_limit nested_structs "$(limit TYPE_NESTING)" 'more than 64 deep'; }

fields() { echo "struct S { $(repeat "$1" 'float a@; ') };" && image; }
test_fields() { is_limit fields "$(limit FIELDS)" '4096 fields'; }

parameters() { echo "void f($(repeat $(($1 - 1)) 'float a@, ')float z) {}" && image; }
test_parameters() { is_limit parameters "$(limit PARAMETERS)" 'limit of 256'; }

overloads() { repeat "$1" 'void f(float a[@]) {}\n' && image; }
test_overloads() { is_limit overloads "$(limit OVERLOADS)" 'limit of 256'; }

comparisons() {
    echo "const float a[] = float[]($(repeat 4095 '@.0, ')0.0);"
    image "$(repeat $(($1 - 1)) 'x += float(a == a);\n')"
}
test_constant_values() {
    is_limit comparisons $(($(limit CONSTANT_VALUES) / 4096)) 'limit of 16777216 values'
}

global_uses() {
    repeat 2048 'float g@;\n' && echo "void f() { $(repeat 2048 'g@++; ') }"
    image "$(repeat $(($1 - 1)) 'f(); ')"
}
test_global_uses() {
    is_limit global_uses $(($(limit GLOBAL_USES) / 4096)) 'limit of 16777216 times'
}

call_chain() {
    echo 'float f0(float x) { return dFdx(x); }'
    repeat "$1" 'float f@(float x) { return f~(x) + sin(iTime); }\n' && image "x = f$1(x);"
}
test_call_depth() { is_limit call_chain $(($(limit CALL_DEPTH) - 3)) 'more than 1000 deep'; }

doubling_calls() { echo 'void f0() {}' && repeat "$1" 'void f@() { f~(); f~(); }\n' && image "f$1();"; }
test_inlined_calls() { is_limit doubling_calls 19 'limit of 1500000'; }

uniforms() { echo "uniform float u[$1]; void main() { gl_FragColor = vec4(u[0]); }"; }
test_uniform_bytes() { is_limit uniforms $(($(limit UNIFORM_BYTES) / 4)) 'more than 32000 bytes'; }

local_array() { image "float a[$1]; a[int(x)] = t; x = a[int(t)];"; }
local_struct() {
    echo 'struct S0 { float a; };' && repeat "$1" 'struct S@ { S~ a, b; };\n' && image "S$1 s;"
}
test_pixel_bytes() {
    is_limit local_array $(($(limit PIXEL_BYTES) / 4)) 'limit is 500000'
    is_limit local_struct 16 'limit is 500000'
}

copies() {
    echo 'float[100000] f() { float a[100000]; return a; }' && image "$(repeat "$1" 'x += f()[0];')"
}
test_copied_bytes() { is_limit copies $(($(limit COPIED_BYTES) / 400000)) 'limit is 4000000'; }

# gives_the_port WRITER WITHIN PAST
gives_the_port() {
    $1 "$2" | glsl2cuda - --explain --verify-ir -o within.cu
    grep 'namespace gl_optimised' within.cu
    $1 "$3" >past.glsl
    glsl2cuda past.glsl --explain -o past.cu 2>&1 | grep 'too large to optimise'
    glsl2cuda past.glsl | cmp - past.cu
}

nested_ifs() { image "$(repeat "$1" 'if (sin(x) < @.0) { x += p.y;\n') $(repeat "$1" '}')"; }
test_optimiser_depth() {
    gives_the_port nested_ifs $(($(limit OPTIMISER_DEPTH) - 10)) "$(limit OPTIMISER_DEPTH)"
}

products() { image "mat4 m = mat4(x, t, p, p.xyxy, p.yxyx, p.yyxx); $(repeat "$1" 'm *= m;\n') x = m[0].x;"; }
test_optimiser_effort() { gives_the_port products 100 $(($(limit OPTIMISER_EFFORT) / 1000)); }

test_ten_megabytes() {
    {
        repeat 90000 '// Layer @.\nfloat layer@(float x, vec2 p) {\n    float y = x * @.0 + p.y;\n    return sin(y) / x;\n}\n'
        begin && repeat 90000 'x += layer@(x, p);\n' && end
    } >large.glsl
    (($(stat -c %s large.glsl) > 10 << 20))
    glsl2cuda large.glsl | grep -c 'layer90000('
    glsl2cuda large.glsl -O2 | grep -c __global__
}

# Each round of the analyses learns of one more variable, until they give up.
test_analyses_give_up_safely() {
    image "$(repeat 9000 'float v~ = 0.0; ') float v9000 = 0.0;
        for (int i = 0; i < 9; i++) { $(repeat 9000 'v~ = v@; ') v9000 = x; }
        if (v0 > 1.0) x = dFdx(x);" | glsl2cuda - | grep 'divergent::dFdx'
}

if sanitized; then
    unset test_ten_megabytes test_tokens
fi
check_each_function test_
finish
