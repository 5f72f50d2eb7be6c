/* Uses a library's macros, so that it can export those that turn out to be constants or functions.
 */
#include "translator/base/buffer.h"
#include "translator/syntax/preprocessor.h"

enum { LONGEST_PROBE = 2000, MOST_PROBED_MACROS = 2000, MOST_PROBED_PARAMETERS = 8 };

/* Tried in this order; see Probe.round. */
static const struct {
    const char *first, *others;
    unsigned round;
} signatures[] = {
    {"float", "float", 0}, {"vec2", "vec2", 0},  {"vec3", "vec3", 0},  {"vec4", "vec4", 0},
    {"vec2", "float", 1},  {"vec3", "float", 1}, {"vec4", "float", 1}, {"sampler2D", "vec2", 1},
    {"int", "int", 2},     {"uint", "uint", 2},  {"bool", "bool", 3},
};

static const char *probe_text(Context *cx, const Macro *macro, size_t signature, unsigned serial) {
    Buffer head = {.cx = cx}, use = {.cx = cx};
    for (unsigned i = 0; i < macro->parameters.count; i++) {
        buffer_printf(&head, "%s%s glsl2cuda_%u", i ? ", " : "",
                      i ? signatures[signature].others : signatures[signature].first, i);
        buffer_printf(&use, "%sglsl2cuda_%u", i ? ", " : "", i);
    }
    return format_text(cx,
                       macro->takes_arguments ? "void glsl2cuda_probe_%u(%s) { (%s(%s)); }"
                                              : "void glsl2cuda_probe_%u(%s) { (%s%s); }",
                       serial, buffer_text(&head), macro->name->text, buffer_text(&use));
}

/* Checking a store would change what is known of the variable. */
static bool may_store_or_end(const Token *token) {
    const Name *text = token->text;
    return token->kind == TOKEN_PUNCTUATION &&
           (token_is(token, "++") || token_is(token, "--") || is_sign(token, ';') ||
            (text->text[text->length - 1] == '=' &&
             !(text->length == 2 && strchr("=!<>", *text->text))));
}

/* Empty if it is no expression without effects. */
static TokenList expand_probe(Preprocessor *pp, const char *text) {
    MessageMark mark = messages_mark(pp->cx);
    TokenList tokens = {0};
    Token token;
    unsigned stops = 0;
    begin_input(pp, scan_option(pp->cx, text, "<built-in>"));
    do {
        read_expanded(pp, &token);
        stops += may_store_or_end(&token);
        PUSH(pp->cx, tokens, token);
    } while (token.kind != TOKEN_END && tokens.count < LONGEST_PROBE);
    end_input(pp);
    bool sound = token.kind == TOKEN_END && stops == 1 && pp->cx->error_count == mark.error_count;
    messages_rewind(pp->cx, mark);
    return sound ? tokens : (TokenList){0};
}

void probe_macros(Preprocessor *pp, Preprocessed *result) {
    unsigned probed = 0;
    FOR_EACH (each, result->macros) {
        const Macro *macro = *each;
        if (!macro->lasts || !macro->body->count || !macro->at.source->may_include ||
            macro->parameters.count > MOST_PROBED_PARAMETERS || probed++ >= MOST_PROBED_MACROS ||
            pp->macro_tokens > LIMIT_MACRO_TOKENS / 2)
            continue;
        for (size_t i = 0; i < (macro->parameters.count ? COUNT_OF(signatures) : 1); i++) {
            TokenList tokens = expand_probe(pp, probe_text(pp->cx, macro, i, result->probes.count));
            if (!tokens.count)
                break;
            PUSH(pp->cx, result->probes,
                 (Probe){macro,
                         signatures[i].round,
                         {tokens.items, tokens.items + tokens.count - 1},
                         NULL});
        }
    }
}
