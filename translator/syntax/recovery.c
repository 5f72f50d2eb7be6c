/* Explains syntax errors, and finds the place at which parsing can go on. */
#include "translator/base/utf8.h"
#include "translator/syntax/grammar.h"

#include <string.h>

static bool is_first(const Parser *p, const Token *token) {
    return token == p->unit->span.first;
}

static int word_token(const Parser *p, const Token *token) {
    const Keyword *keyword = keyword_of(p->cx, token->text);
    if (token->kind != TOKEN_WORD)
        return 0;
    return keyword && keyword_is_provided(keyword, p->language) ? keyword->token : T_WORD;
}

static bool opens_line(const Token *token) {
    for (const Trivia *trivia = token->trivia; trivia; trivia = trivia->next)
        if (trivia->starts_line)
            return true;
    return token->starts_line;
}

/* ---- Skipping ---- */

/* Of a brace: whether it opens an initialiser rather than a block. */
static bool opens_list(const Parser *p, const Token *brace) {
    while (!is_first(p, brace) && is_sign(brace - 1, '{'))
        brace--;
    return !is_first(p, brace) && (is_sign(brace - 1, '=') || is_sign(brace - 1, ','));
}

/* The brackets that the broken statement has left open. */
typedef struct Unclosed {
    unsigned lists, parentheses;
    bool in_for;
} Unclosed;

static Unclosed forget_statement_brackets(Parser *p) {
    Unclosed unclosed = {0};
    for (; p->brackets.count; p->brackets.count--) {
        const Token *bracket = p->brackets.items[p->brackets.count - 1];
        if (is_sign(bracket, '{') && !opens_list(p, bracket))
            break;
        unclosed.lists += is_sign(bracket, '{');
        unclosed.parentheses += is_sign(bracket, '(');
        unclosed.in_for = !is_first(p, bracket) && word_token(p, bracket - 1) == T_FOR;
    }
    return unclosed;
}

static const Token *closing_brace(const Token *token) {
    for (unsigned depth = 0; token[1].kind != TOKEN_END; token++) {
        depth += is_sign(token, '{') - is_sign(token, '}');
        if (!depth)
            break;
    }
    return token;
}

/* Past a semicolon or a block and any `else` after it, or up to the brace that ends the block. */
static const Token *skip_statement(Parser *p, const Token *token) {
    Unclosed unclosed = forget_statement_brackets(p);
    for (; token->kind != TOKEN_END; token++) {
        bool ends = is_sign(token, ';') && !(unclosed.in_for && unclosed.parentheses);
        if (is_sign(token, '{')) {
            ends = !unclosed.lists && !opens_list(p, token);
            token = closing_brace(token);
        } else if (is_sign(token, '}') && !unclosed.lists) {
            return p->brackets.count ? token : token + 1;
        } else if (is_sign(token, '}')) {
            unclosed.lists--;
        } else if (unclosed.parentheses) {
            unclosed.parentheses += is_sign(token, '(') - is_sign(token, ')');
        }
        if (ends && word_token(p, token + 1) != T_ELSE)
            return token + 1;
    }
    return token;
}

/* ---- Explaining ---- */

static Location just_after(const Token *token) {
    Location at = token->at;
    at.offset += at.length;
    at.length = 0;
    return at;
}

void report_missing_semicolon(Parser *p, const Token *before) {
    report_error(p->cx, just_after(before - 1), "missing-semicolon", "expected ';' after '%s'",
                 before[-1].text->text);
}

static const Token *innermost_bracket(const Parser *p) {
    return p->brackets.count ? p->brackets.items[p->brackets.count - 1] : NULL;
}

static bool is_between_statements(const Parser *p) {
    const Token *bracket = innermost_bracket(p);
    return !bracket || (is_sign(bracket, '{') && !opens_list(p, bracket));
}

/* The token before which a line lacks its semicolon, or NULL if that is not the mistake. */
static const Token *find_missing_semicolon(const Parser *p, Expected expected) {
    const Token *token = p->current;
    if (is_first(p, token) || !is_between_statements(p) || token->kind == TOKEN_OTHER)
        return NULL;
    /* The next declaration's type has been taken for a name. */
    if (token->kind == TOKEN_WORD && !opens_line(token) && token[-1].kind == TOKEN_WORD &&
        opens_line(token - 1) && !is_first(p, token - 1) &&
        !strchr(";{", token[-2].text->text[0]) && word_token(p, token - 1) == T_WORD &&
        word_token(p, token) == T_WORD)
        return token - 1;
    bool starts_statement = token->kind == TOKEN_WORD || token->kind == TOKEN_END;
    if (expected.semicolon && !expected.statement && !is_sign(token - 1, ';') &&
        ((opens_line(token) && starts_statement) || (is_sign(token, '}') && p->brackets.count)))
        return token;
    return NULL;
}

static void report_stray(Parser *p, const Token *token) {
    Character character = utf8_decode(token->text->text);
    if (character.code < 0x80 && utf8_is_printable(character))
        report_error(p->cx, token->at, "stray-character", "stray '%s' in the code",
                     token->text->text);
    else
        report_error(p->cx, token->at, "stray-character",
                     "the character U+%04X may only appear in comments", character.code);
}

static const char *describe(Parser *p, Expected expected) {
    if (expected.statement)
        return p->current->kind == TOKEN_END ? "'}'" : "a statement";
    if (expected.expression)
        return "an expression";
    if (expected.type || (expected.name && !(expected.semicolon && expected.sign)))
        return !expected.type ? "a name" : p->brackets.count ? "a type" : "a declaration";
    if (expected.semicolon || !expected.sign)
        return "';'";
    return format_text(p->cx, "'%s'", expected.sign);
}

static void report_expected(Parser *p, Expected expected) {
    const Token *token = p->current, *bracket = innermost_bracket(p);
    const char *what = describe(p, expected);
    bool wants_sign = what[0] == '\'';
    bool point_back = token->kind == TOKEN_END || (wants_sign && opens_line(token));
    const char *where = token->kind == TOKEN_END
                            ? "at the end of the text"
                            : format_text(p->cx, "before '%s'", token->text->text);
    report_error(p->cx, point_back ? just_after(token - 1) : token->at, "syntax", "expected %s %s",
                 what, where);
    if (bracket && wants_sign && strchr(")]}", what[1]))
        report_note(p->cx, bracket->at, "to match this '%s'", bracket->text->text);
}

static bool follows_declaration(const Parser *p, const Token *token) {
    return is_first(p, token) || is_sign(token - 1, ';') || is_sign(token - 1, '}');
}

/* A better message than what was expected, or NULL. */
static const char *recognise_mistake(Parser *p, Expected expected) {
    const Token *token = p->current, *before = is_first(p, token) ? token : token - 1;
    int word = word_token(p, token);
    bool wants_name = is_type_keyword(p->cx, before->text, p->language) ||
                      (expected.name && !expected.type && !expected.expression);
    if (word && word != T_WORD && wants_name)
        return format_text(p->cx, "'%s' is a keyword, so it cannot be a name", token->text->text);
    if (word == T_ELSE)
        return "'else' without an 'if' before it";
    if (is_sign(token, '}') && !p->brackets.count)
        return "this '}' closes nothing";
    if (is_sign(before, ')') && token - p->unit->span.first >= 3 && is_sign(token - 3, '(') &&
        is_type_keyword(p->cx, token[-2].text, p->language) && !is_sign(token, '{'))
        return format_text(p->cx, "GLSL has no casts; write %s(...)", token[-2].text->text);
    bool statement_word = word >= T_IF && word <= T_DISCARD;
    bool used_name = !word && token->kind != TOKEN_END && word_token(p, before) == T_WORD &&
                     follows_declaration(p, before) && !keyword_of(p->cx, before->text);
    if (!p->brackets.count && (statement_word || used_name))
        return "only declarations may stand outside a function";
    return NULL;
}

/* Only a prototype takes nothing but a semicolon after its parameters. */
static bool is_nested_function(const Parser *p, Expected expected) {
    if (!is_sign(p->current, '{') || !expected.semicolon || !p->brackets.count ||
        !is_sign(p->current - 1, ')'))
        return false;
    const Token *token = p->current - 1;
    for (unsigned depth = 1; depth; depth += is_sign(token, ')') - is_sign(token, '('))
        token--;
    return word_token(p, token - 1) == T_WORD && word_token(p, token - 2) == T_WORD;
}

/* Returns where to go on. */
static const Token *explain(Parser *p, Expected expected) {
    const Token *token = p->current, *resume = find_missing_semicolon(p, expected);
    if (resume) {
        report_missing_semicolon(p, resume);
        return resume;
    }
    if (is_nested_function(p, expected)) {
        report_error(p->cx, token->at, "syntax",
                     "a function cannot be defined inside another; is a '}' missing above?");
        report_note(p->cx, innermost_bracket(p)->at, "this '{' is still open");
        return p->unit->span.last;
    }
    const char *mistake = recognise_mistake(p, expected);
    if (token->kind == TOKEN_OTHER || token->text->text[0] == '#')
        report_stray(p, token);
    else if (mistake)
        report_error(p->cx, token->at, "syntax", "%s", mistake);
    else
        report_expected(p, expected);
    return skip_statement(p, token);
}

void recover_from_error(Parser *p, Expected expected) {
    const Token *token = p->current;
    /* Once a place has been resumed at, an error there or at the end only echoes the first. */
    bool is_echo = p->resumed_at && (token <= p->resumed_at || token->kind == TOKEN_END);
    if (!is_echo)
        p->next = explain(p, expected);
    else if (token <= p->last_error)
        p->next = p->unit->span.last;
    else
        p->next = skip_statement(p, token);
    p->last_error = token;
    p->resumed_at = p->next;
    p->current = NULL;
    p->resuming = true;
}
