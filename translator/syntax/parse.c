/* Hands the tokens to the grammar, telling keywords from names by the language's version. */
#include "translator/syntax/parse.h"

#include "translator/syntax/grammar.h"

static const Token *after_brackets(const Token *token) {
    unsigned depth = 0;
    do {
        depth += is_sign(token, '(') - is_sign(token, ')');
    } while (token->kind != TOKEN_END && !is_sign(token++, ';') && depth);
    return token;
}

/* Whether a word that the language lacks stands where no name could. */
static bool can_only_be_keyword(const Parser *p, const Token *token) {
    switch (keyword_of(p->cx, token->text)->token) {
    case T_QUALIFIER:
    case T_PRECISION:
        return token[1].kind == TOKEN_WORD &&
               (token[2].kind == TOKEN_WORD || is_type_keyword(p->cx, token[1].text, p->language));
    case T_LAYOUT:
        return is_sign(token + 1, '(') && !p->brackets.count &&
               after_brackets(token + 1)->kind == TOKEN_WORD;
    case T_SWITCH:
        return is_sign(token + 1, '(') && p->brackets.count &&
               is_sign(after_brackets(token + 1), '{');
    case T_CASE:
    case T_DEFAULT: return p->saw_switch;
    default: return false;
    }
}

static void report_foreign_keyword(Parser *p, const Token *token) {
    const Keyword *keyword = keyword_of(p->cx, token->text);
    Language language = p->language;
    unsigned since = language.es ? keyword->es_since : keyword->desktop_since;
    const char *mend = "";
    if (keyword->ends_with_es_100)
        mend = "; write 'in'";
    else if (since != NEVER)
        mend = format_text(p->cx, "; it needs %s", version_text(p->cx, language.es, since));
    report_error(p->cx, token->at, "needs-version", "%s has no '%s'%s",
                 version_text(p->cx, language.es, language.version), keyword->text, mend);
}

/* Drivers overlook precision in old desktop shaders, and `varying` in new ES ones. */
static bool drivers_accept(const Keyword *keyword) {
    return keyword->es_since == 100;
}

static bool opens_statements(const Token *bracket) {
    const Token *before = bracket - 1;
    return is_sign(bracket, '{') &&
           (before->kind != TOKEN_WORD || token_is(before, "else") || token_is(before, "do"));
}

/* `int, a;` is valid, and means `int a;`. */
static bool has_idle_comma(const Parser *p, const Token *token) {
    if (!is_sign(token + 1, ',') || !is_type_keyword(p->cx, token->text, p->language))
        return false;
    return !p->brackets.count || opens_statements(p->brackets.items[p->brackets.count - 1]);
}

static int classify_word(Parser *p, const Token *token) {
    const Keyword *keyword = keyword_of(p->cx, token->text);
    if (!keyword)
        return T_WORD;
    if (keyword->token == T_WORD) {
        p->next += has_idle_comma(p, token);
        return T_WORD;
    }
    /* A text without #version may be from before `centroid` and its kin were taken. */
    bool may_be_name =
        !p->language.declared && keyword->token == T_QUALIFIER && !drivers_accept(keyword);
    if (keyword_is_provided(keyword, p->language) && !may_be_name)
        return keyword->token;
    if (!can_only_be_keyword(p, token))
        return T_WORD;
    p->saw_switch |= keyword->token == T_SWITCH;
    bool already_reported = keyword->token == T_CASE || keyword->token == T_DEFAULT ||
                            (token != p->unit->span.first && token_is(token - 1, "precision"));
    if (!already_reported && (p->pedantic || (p->language.declared && !drivers_accept(keyword))))
        report_foreign_keyword(p, token);
    return keyword->token;
}

static void track_brackets(Parser *p, const Token *token) {
    switch (token->text->text[0]) {
    case '(':
    case '[':
    case '{':
        if (p->brackets.count == LIMIT_BRACKET_DEPTH)
            report_fatal(p->cx, token->at, "too-deep",
                         "brackets nest more deeply than the limit of %d", LIMIT_BRACKET_DEPTH);
        PUSH(p->cx, p->brackets, token);
        break;
    case ')':
    case ']':
    case '}': p->brackets.count -= p->brackets.count > 0; break;
    default: break;
    }
}

int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *p) {
    (void)value;
    const Token *token = p->next;
    *span = (Span){token, token};
    if (p->resuming) {
        p->resuming = false;
        return T_RESUME;
    }
    if (p->current)
        track_brackets(p, p->current);
    p->current = token;
    p->next += token->kind != TOKEN_END;
    switch (token->kind) {
    case TOKEN_END: return T_YYEOF;
    case TOKEN_WORD: return classify_word(p, token);
    case TOKEN_NUMBER: return T_NUMBER;
    case TOKEN_STRING: return T_STRING;
    case TOKEN_PUNCTUATION:
    case TOKEN_OTHER: break;
    }
    const Keyword *sign = keyword_of(p->cx, token->text);
    return sign ? sign->token : T_GRAMMAR_UNDEF;
}

static Decl *parse_probe(Context *cx, Span tokens, Language language) {
    MessageMark mark = messages_mark(cx);
    const Unit *unit = parse(cx, &(Preprocessed){.tokens = tokens.first,
                                                 .count = (size_t)(tokens.last - tokens.first),
                                                 .language = language});
    messages_rewind(cx, mark);
    return unit && unit->decls.count == 1 ? unit->decls.items[0] : NULL;
}

Unit *parse(Context *cx, const Preprocessed *preprocessed) {
    keywords_install(cx);
    Unit *unit = NEW(cx, Unit);
    unit->language = preprocessed->language;
    unit->has_macros = preprocessed->expanded;
    unit->macros = preprocessed->macros;
    unit->span = (Span){preprocessed->tokens, preprocessed->tokens + preprocessed->count};
    Parser parser = {.cx = cx,
                     .language = unit->language,
                     .pedantic = cx->options->pedantic,
                     .unit = unit,
                     .next = unit->span.first};
    unsigned errors_before = cx->error_count;
    grammar_parse(&parser);
    unit->probes = preprocessed->probes;
    FOR_EACH (probe, unit->probes)
        probe->decl = parse_probe(cx, probe->tokens, unit->language);
    return cx->error_count == errors_before ? unit : NULL;
}
