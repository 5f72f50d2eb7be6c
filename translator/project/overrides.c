/* --define and --expose. Both work on tokens, so that a GL driver gets the same shader. */
#include "translator/project/overrides.h"

#include "translator/base/diagnostics.h"
#include "translator/syntax/scanner.h"

/* The replacements are the options' overrides, and then the exposed names. */
void override_macros(Draft *draft, PreprocessJob *job) {
    Context *cx = draft->cx;
    LIST(Replacement) all = {0};
    for (size_t i = 0; i < cx->options->override_count; i++) {
        g2c_define given = cx->options->overrides[i];
        PUSH(cx, all,
             (Replacement){.name = intern(cx, given.name, strcspn(given.name, "(")),
                           .given = {given.name, given.value ? given.value : ""}});
    }
    FOR_EACH (uniform, draft->project->exposed)
        PUSH(cx, all, (Replacement){.name = intern_text(cx, uniform->name), .exposed = true});
    job->replacements = all.items;
    job->replacement_count = all.count;
}

typedef struct Editor {
    Context *cx;
    const PreprocessJob *job;
    LIST(Token) out;
    TriviaQueue orphans; /* of tokens that were taken out */
    Table *varying;      /* by name: an exposed constant, or one that is made from such */
    uint32_t statement;  /* where the present one starts in `out` */
    const Token *type;   /* of the present declaration, once a declarator is met */
    bool is_const;
} Editor;

static void put_token(Editor *ed, Token token) {
    if (ed->orphans.first) {
        trivia_append(&ed->orphans, token.trivia);
        token.trivia = trivia_take(&ed->orphans);
    }
    PUSH(ed->cx, ed->out, token);
}

static void take_back(Editor *ed, uint32_t count) {
    for (uint32_t i = count; i < ed->out.count; i++)
        trivia_append(&ed->orphans, ed->out.items[i].trivia);
    ed->out.count = count;
}

static int bracket_step(const Token *token) {
    if (token->kind != TOKEN_PUNCTUATION)
        return 0;
    return !!strchr("([{", *token->text->text) - !!strchr(")]}", *token->text->text);
}

/* The next comma or semicolon outside brackets, or the end. */
static const Token *initialiser_end(const Token *token) {
    for (int depth = 0; token->kind != TOKEN_END; depth += bracket_step(token++))
        if (depth <= 0 && (is_sign(token, ',') || is_sign(token, ';')))
            break;
    return token;
}

/* A whole number for a float, or components for a vector, get their constructor. */
static void put_value(Editor *ed, const Replacement *replacement, bool is_array) {
    const char *value = replacement->given.value;
    const Token *tokens = scan_option(ed->cx, value, "<command line>");
    bool wrong_number =
        tokens && tokens->kind == TOKEN_NUMBER && tokens[1].kind == TOKEN_END &&
        !token_is(ed->type, strpbrk(value, ".eE") && !strpbrk(value, "xX") ? "float" : "int") &&
        !token_is(ed->type, "int");
    if (tokens && (wrong_number || is_sign(initialiser_end(tokens), ',')))
        tokens = scan_option(
            ed->cx,
            format_text(ed->cx, "%s%s(%s)", ed->type->text->text, is_array ? "[]" : "", value),
            "<command line>");
    for (; tokens && tokens->kind != TOKEN_END; tokens++)
        put_token(ed, *tokens);
}

/* Takes out the declarator that starts at `name` in the output. Returns the next token to read. */
static const Token *remove_declarator(Editor *ed, uint32_t name, const Token *end) {
    bool is_first = !is_sign(&ed->out.items[name - 1], ',');
    if (is_sign(end, ',')) {
        take_back(ed, name);
        return end + 1;
    }
    take_back(ed, is_first ? ed->statement : name - 1);
    if (!is_first || end->kind == TOKEN_END)
        return end;
    ed->is_const = false;
    ed->type = NULL;
    return end + 1;
}

/* A driver would refuse a constant that is made from a uniform. */
static void drop_const_if_varying(Editor *ed, uint32_t name, const Token *first, const Token *end) {
    bool varies = false;
    for (; first < end; first++)
        varies |= *ENTRY(ed->varying, bool, first->text);
    Token *start = &ed->out.items[ed->statement];
    *ENTRY(ed->varying, bool, ed->out.items[name].text) |= varies;
    if (!varies || !token_is(start, "const") || !is_sign(end, ';') ||
        is_sign(&ed->out.items[name - 1], ','))
        return;
    Token next = start[1];
    start->text = next.text;
    start->kind = next.kind;
    memmove(start + 1, start + 2, (--ed->out.count - ed->statement - 1) * sizeof *start);
}

/* At the `=` of a declarator. Returns the next token to read. */
static const Token *edit_declarator(Editor *ed, const Token *equals) {
    const Token *out = ed->out.items, *end = initialiser_end(equals);
    uint32_t name = ed->out.count - 1;
    for (int depth = 0; name > ed->statement && (depth || is_sign(&out[name], ']')); name--)
        depth += bracket_step(&out[name]);
    const Token *type = equals - (ed->out.count - name) - 1;
    for (uint32_t at = name; at > ed->statement + 1 && !ed->type && type->kind != TOKEN_WORD; at--)
        type--;
    bool declares = name > ed->statement;
    ed->type = ed->type || !declares ? ed->type : type;
    Replacement *replacement = declares ? find_replacement(ed->job, out[name].text) : NULL;
    if (replacement && replacement->exposed) {
        replacement->used = true;
        return remove_declarator(ed, name, end);
    }
    bool is_array = name + 1 < ed->out.count || (declares && is_sign(ed->type + 1, '['));
    if (declares && !replacement)
        drop_const_if_varying(ed, name, equals, end);
    put_token(ed, *equals);
    if (replacement) {
        replacement->used = true;
        put_value(ed, replacement, is_array);
    }
    for (const Token *token = equals + 1; !replacement && token < end; token++)
        put_token(ed, *token);
    return end;
}

static void edit_declarations(Editor *ed, const Token *token) {
    int braces = 0, brackets = 0;
    while (token->kind != TOKEN_END) {
        if (is_sign(token, '=') && !brackets && (ed->is_const || !braces) &&
            ed->out.count > ed->statement) {
            token = edit_declarator(ed, token);
            continue;
        }
        put_token(ed, *token);
        bool is_brace = is_sign(token, '{') || is_sign(token, '}');
        *(is_brace ? &braces : &brackets) += bracket_step(token);
        ed->is_const |= !brackets && token_is(token, "const");
        if (is_brace || is_sign(token, ';')) {
            ed->statement = ed->out.count;
            ed->is_const = false;
            ed->type = NULL;
        }
        token++;
    }
    put_token(ed, *token);
}

void override_constants(Draft *draft, const PreprocessJob *job) {
    Context *cx = draft->cx;
    Project *project = draft->project;
    if (!job->replacement_count)
        return;
    Editor ed = {.cx = cx, .job = job, .varying = table_new(cx)};
    FOR_EACH (uniform, project->exposed)
        *ENTRY(ed.varying, bool, intern_text(cx, uniform->name)) = true;
    edit_declarations(&ed, draft->text.tokens);
    draft->text.tokens = ed.out.items;
    draft->text.count = ed.out.count - 1;
    for (size_t i = 0; i < job->replacement_count; i++) {
        const Replacement *each = &job->replacements[i];
        if (each->used && each->exposed && !draft->overridden)
            draft_offer(draft, project->exposed.items[i - cx->options->override_count]);
        if (each->used)
            PUSH(cx, project->overridden, each->name);
    }
    draft->overridden = true;
}

void report_idle_overrides(Context *cx, const Project *project) {
    for (size_t i = 0; i < cx->options->override_count; i++) {
        const char *given = cx->options->overrides[i].name;
        const Name *name = intern(cx, given, strcspn(given, "("));
        bool used = false;
        FOR_EACH (each, project->overridden)
            used |= *each == name;
        FOR_EACH (uniform, project->exposed)
            used |= strcmp(uniform->name, name->text) == 0;
        if (!used)
            report_unmatched_option(
                cx, project, "no-such-constant",
                format_text(cx,
                            "--define: the shader has no #define or constant '%s'; -D adds a macro",
                            name->text));
    }
}
