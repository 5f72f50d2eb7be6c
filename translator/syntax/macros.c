/* Defines and undefines macros. */
#include "translator/syntax/literal.h"
#include "translator/syntax/preprocessor.h"

#include <inttypes.h>

bool expect_macro_name(Preprocessor *pp, const Token *name) {
    if (name->kind != TOKEN_WORD)
        report_error(pp->cx, name->at, "macro-name", "expected the name of a macro");
    return name->kind == TOKEN_WORD;
}

static bool may_change(Preprocessor *pp, const Token *name) {
    if (!expect_macro_name(pp, name))
        return false;
    const Macro *macro = macro_of(pp, name->text);
    bool predefined = macro && macro->body->origin >= MACRO_LANGUAGE;
    if (!pp->pedantic ||
        !(strncmp(name->text->text, "GL_", 3) == 0 || (predefined && pp->language.es)))
        return true;
    report_error(pp->cx, name->at, "reserved-macro", "the macro name '%s' is reserved",
                 name->text->text);
    return false;
}

static uint16_t parameter_number(const Macro *macro, const Name *name) {
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i] == name)
            return (uint16_t)(i + 1);
    return 0;
}

static const Token *refuse_parameter(Preprocessor *pp, const Token *token, const char *reason) {
    report_error(pp->cx, token->at, "macro-parameter", "%s", reason);
    return NULL;
}

/* Takes the opening bracket. Returns the token after the closing one, or NULL after an error. */
static const Token *read_parameters(Preprocessor *pp, Macro *macro, const Token *token) {
    if (is_sign(token + 1, ')'))
        return token + 2;
    do {
        token++;
        if (is_sign(token, ')') && !pp->pedantic) /* browsers overlook a last comma */
            break;
        if (token->kind != TOKEN_WORD)
            return refuse_parameter(pp, token, "expected the name of a parameter");
        if (parameter_number(macro, token->text))
            return refuse_parameter(pp, token, "the macro already has a parameter of this name");
        if (macro->parameters.count == LIMIT_MACRO_PARAMETERS)
            return refuse_parameter(pp, token,
                                    format_text(pp->cx, "a macro may have at most %d parameters",
                                                LIMIT_MACRO_PARAMETERS));
        PUSH(pp->cx, macro->parameters, token->text);
        token++;
    } while (is_sign(token, ','));
    if (!is_sign(token, ')'))
        return refuse_parameter(pp, token, "expected ',' or ')' after the macro's parameter");
    return token + 1;
}

static void read_body(Preprocessor *pp, const Macro *macro, const Token *from) {
    MacroBody *body = macro->body;
    while (from[body->count].kind != TOKEN_END)
        body->count++;
    Token *tokens = NEW_ARRAY(pp->cx, Token, body->count);
    body->tokens = tokens;
    body->parameter_numbers = NEW_ARRAY(pp->cx, uint16_t, body->count);
    for (uint32_t i = 0; i < body->count; i++) {
        tokens[i] = from[i];
        tokens[i].after_space &= i > 0;
        body->parameter_numbers[i] = parameter_number(macro, from[i].text);
        if (pp->pedantic && is_sign(&from[i], '#'))
            report_error(pp->cx, from[i].at, "stray-character", "GLSL has no # operator");
        if (!token_is(&from[i], "##"))
            continue;
        if (pp->pedantic && pp->language.es)
            report_error(pp->cx, from[i].at, "token-pasting", "GLSL ES has no ## operator");
        else if (i == 0 || i + 1 == body->count)
            report_error(pp->cx, from[i].at, "token-pasting", "## needs a token on either side");
        else
            body->pastes = true;
    }
}

static bool same_definition(const Macro *one, const Macro *other) {
    const MacroBody *a = one->body, *b = other->body;
    if (one->takes_arguments != other->takes_arguments || a->count != b->count ||
        one->parameters.count != other->parameters.count)
        return false;
    for (uint32_t i = 0; i < one->parameters.count; i++)
        if (one->parameters.items[i] != other->parameters.items[i])
            return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->tokens[i].text != b->tokens[i].text ||
            a->tokens[i].after_space != b->tokens[i].after_space)
            return false;
    return true;
}

static Macro *new_macro(Context *cx, Name *name, MacroOrigin origin) {
    Macro *macro = NEW(cx, Macro);
    macro->name = name;
    macro->id = cx->macro_count++;
    macro->body = NEW(cx, MacroBody);
    macro->body->origin = origin;
    return macro;
}

Replacement *find_replacement(const PreprocessJob *job, const Name *name) {
    for (size_t i = job->replacement_count; i-- > 0;)
        if (job->replacements[i].name == name)
            return &job->replacements[i];
    return NULL;
}

static void install(Preprocessor *pp, Macro *macro) {
    Replacement *replacement = find_replacement(pp->job, macro->name);
    if (replacement && replacement->exposed && !macro->takes_arguments)
        replacement->used = macro->body->exposed = true;
    PUSH(pp->cx, pp->defined, macro);
    set_macro(pp, macro->name, macro);
}

/* Returns NULL after an error, and for a mere repeat. */
static Macro *define(Preprocessor *pp, const Token *name, MacroOrigin origin) {
    Macro *macro = new_macro(pp->cx, name->text, origin);
    macro->at = name->at;
    const Token *rest = name + 1;
    macro->takes_arguments = is_sign(rest, '(') && !rest->after_space;
    if (macro->takes_arguments)
        rest = read_parameters(pp, macro, rest);
    if (!rest)
        return NULL;
    read_body(pp, macro, rest);

    const Macro *old = macro_of(pp, name->text);
    if (old && old->body->origin == MACRO_AUTHOR) {
        if (same_definition(old, macro))
            return NULL;
        report_lapse(pp, name->at, "macro-redefined",
                     "'%s' is defined again, differently; #undef it first", name->text->text);
        report_note(pp->cx, old->at, "the earlier definition is here");
    }
    install(pp, macro);
    return macro;
}

const Token *scan_option(Context *cx, const char *text, const char *path) {
    Source *source = source_new(cx, path, NULL, text, strlen(text));
    if (!source)
        return NULL;
    Scanner *scanner = scanner_new(cx, source);
    TokenList tokens = {0};
    Token token;
    do {
        scanner_next(scanner, &token);
        token.starts_line = token.after_blank_line = false;
        PUSH(cx, tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens.items;
}

/* A whole number in place of a float is meant as a float. */
static const char *replacing_line(Context *cx, g2c_define given, const Token *old) {
    old += is_sign(old, '-');
    const char *digits = given.value + (*given.value == '-');
    bool was_float = old->kind == TOKEN_NUMBER && old[1].kind == TOKEN_END &&
                     number_read(cx, old->text).scalar == G2C_FLOAT;
    bool is_whole = *digits && !digits[strspn(digits, "0123456789")];
    return format_text(cx, "#define %s %s%s", given.name, given.value,
                       was_float && is_whole ? ".0" : "");
}

Macro *run_define(Preprocessor *pp, const Token *directive, Location *replaced_by) {
    const Token *name = directive + 1;
    if (!may_change(pp, name))
        return NULL;
    Replacement *replacement = find_replacement(pp->job, name->text);
    if (!replacement || replacement->exposed)
        return define(pp, name, MACRO_AUTHOR);
    replacement->used = true;
    const Token *line =
        scan_option(pp->cx, replacing_line(pp->cx, replacement->given, name + 1), "<command line>");
    if (!line)
        return NULL;
    *replaced_by = (Location){.source = line->at.source, .length = line->at.source->size};
    return define(pp, line + 2, MACRO_AUTHOR);
}

void run_undef(Preprocessor *pp, const Token *directive) {
    if (!may_change(pp, directive + 1))
        return;
    expect_line_end(pp, directive, directive + 2);
    set_macro(pp, directive[1].text, NULL);
}

Token number_token(Context *cx, int64_t value) {
    const char *text = value == 1 ? "1" : format_text(cx, "%" PRId64, value);
    return (Token){.kind = TOKEN_NUMBER, .text = intern_text(cx, text)};
}

void define_number(Preprocessor *pp, const char *name, unsigned value, MacroOrigin origin) {
    Macro *macro = new_macro(pp->cx, intern_text(pp->cx, name), origin);
    Token *token = NEW(pp->cx, Token);
    *token = number_token(pp->cx, value);
    macro->body->tokens = token;
    macro->body->parameter_numbers = NEW(pp->cx, uint16_t);
    macro->body->count = 1;
    install(pp, macro);
}

static void define_from_text(Preprocessor *pp, g2c_define given, MacroOrigin origin) {
    Replacement *replacement = find_replacement(pp->job, intern_text(pp->cx, given.name));
    if (replacement && !replacement->exposed) {
        replacement->used = true;
        given = replacement->given;
    }
    const Token *name = scan_option(pp->cx, format_text(pp->cx, "%s %s", given.name, given.value),
                                    origin == MACRO_HOST ? "<built-in>" : "<command line>");
    if (!name || !expect_macro_name(pp, name))
        return;
    set_macro(pp, name->text, NULL);
    define(pp, name, origin);
}

void apply_defines(Preprocessor *pp, const g2c_define *defines, size_t count, MacroOrigin origin) {
    for (size_t i = 0; i < count; i++) {
        if (defines[i].value)
            define_from_text(pp, defines[i], origin);
        else
            set_macro(pp, intern_text(pp->cx, defines[i].name), NULL);
    }
}
