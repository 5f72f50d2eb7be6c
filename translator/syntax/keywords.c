/* The table of keywords. */
#include "translator/syntax/keywords.h"

#include "translator/syntax/grammar.h"

#define BIT(extension) ((uint64_t)1 << EXTENSION_##extension)
#define GPU_SHADER5_EXTENSIONS (BIT(ARB_gpu_shader5) | BIT(EXT_gpu_shader5) | BIT(OES_gpu_shader5))
#define CUBE_ARRAY_EXTENSIONS                                                                      \
    (BIT(ARB_texture_cube_map_array) | BIT(EXT_texture_cube_map_array) |                           \
     BIT(OES_texture_cube_map_array))
#define LAYOUT_EXTENSIONS                                                                          \
    (BIT(ARB_explicit_attrib_location) | BIT(ARB_explicit_uniform_location) |                      \
     BIT(ARB_fragment_coord_conventions) | BIT(ARB_separate_shader_objects) |                      \
     BIT(ARB_shading_language_420pack) | BIT(ARB_uniform_buffer_object))

#define SIGN(text, token, op) {text, token, op, 100, 110, NEVER, NEVER, 0, false},
#define WORD(word, ...) {#word, __VA_ARGS__, false},
#define UNTIL_ES_300(word, ...) {#word, __VA_ARGS__, 0, true},
#define QUALIFIER(word, kind, ...) {#word, T_QUALIFIER, QUALIFIER_##kind, __VA_ARGS__, false},
#define TYPE(word, ...) {#word, T_WORD, 0, __VA_ARGS__, false},
#define RESERVED(word, ...) TYPE(word, NEVER, NEVER, __VA_ARGS__, 0)
#define SIZES(stem, ...)                                                                           \
    TYPE(stem##2, __VA_ARGS__) TYPE(stem##3, __VA_ARGS__) TYPE(stem##4, __VA_ARGS__)
#define INTEGER_KINDS(word, ...) TYPE(i##word, __VA_ARGS__) TYPE(u##word, __VA_ARGS__)
#define KINDS(word, ...) TYPE(word, __VA_ARGS__) INTEGER_KINDS(word, __VA_ARGS__)

static const Keyword keywords[] = {
#include "translator/syntax/keywords.def"
};

void keywords_install(Context *cx) {
    if (cx->keywords)
        return;
    cx->keywords = table_new(cx);
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        *ENTRY(cx->keywords, const Keyword *, intern_text(cx, keywords[i].text)) = &keywords[i];
}

static bool has_ended(const Keyword *keyword, Language language) {
    return keyword->ends_with_es_100 && language_since(language, 300, NEVER);
}

bool keyword_is_provided(const Keyword *keyword, Language language) {
    return (language_since(language, keyword->es_since, keyword->desktop_since) ||
            (language.extensions & keyword->extensions)) &&
           !has_ended(keyword, language);
}

bool keyword_is_reserved(const Keyword *keyword, Language language) {
    return language_since(language, keyword->es_reserved, keyword->desktop_reserved) &&
           !(keyword->es_since == NEVER && has_ended(keyword, language));
}

bool is_type_keyword(const Context *cx, const Name *name, Language language) {
    const Keyword *keyword = keyword_of(cx, name);
    return keyword && keyword->token == T_WORD && keyword_is_provided(keyword, language);
}

Operator binary_operator(const Context *cx, const Name *name) {
    const Keyword *keyword = keyword_of(cx, name);
    switch (keyword ? keyword->token : 0) {
    case T_SIGN:
    case T_PRODUCT:
    case T_SHIFT:
    case T_RELATION:
    case T_EQUALITY:
    case T_AND:
    case T_OR:
    case T_XOR:
    case '&':
    case '|':
    case '^': return keyword->value;
    default: return OP_NONE;
    }
}

const char *operator_text(Operator op) {
    static const char *const texts[] = {
        [OP_NONE] = "=",
        [OP_ADD] = "+",
        [OP_SUB] = "-",
        [OP_MUL] = "*",
        [OP_DIV] = "/",
        [OP_REM] = "%",
        [OP_SHL] = "<<",
        [OP_SHR] = ">>",
        [OP_BIT_AND] = "&",
        [OP_BIT_OR] = "|",
        [OP_BIT_XOR] = "^",
        [OP_LESS] = "<",
        [OP_GREATER] = ">",
        [OP_LESS_EQUAL] = "<=",
        [OP_GREATER_EQUAL] = ">=",
        [OP_EQUAL] = "==",
        [OP_NOT_EQUAL] = "!=",
        [OP_AND] = "&&",
        [OP_OR] = "||",
        [OP_XOR] = "^^",
        [OP_COMMA] = ",",
        [OP_PLUS] = "+",
        [OP_NEGATE] = "-",
        [OP_NOT] = "!",
        [OP_BIT_NOT] = "~",
        [OP_PRE_INCREMENT] = "++",
        [OP_PRE_DECREMENT] = "--",
        [OP_POST_INCREMENT] = "++",
        [OP_POST_DECREMENT] = "--",
    };
    return texts[op];
}
