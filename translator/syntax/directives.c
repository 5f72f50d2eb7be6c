/* Reads directive lines, keeps track of conditionals, and hands the rest to their handlers. */
#include "translator/base/buffer.h"
#include "translator/base/spelling.h"
#include "translator/syntax/preprocessor.h"

void expect_line_end(Preprocessor *pp, const Token *directive, const Token *rest) {
    if (rest->kind != TOKEN_END)
        report_lapse(pp, rest->at, "extra-tokens", "extra text at the end of #%s",
                     directive->text->text);
}

/* ---- Conditionals ---- */

static bool condition_holds(Preprocessor *pp, const Token *directive) {
    bool ifdef = token_is(directive, "ifdef");
    if (!ifdef && !token_is(directive, "ifndef")) {
        int64_t value = 0;
        return evaluate_directive(pp, directive, &value, 1) && value;
    }
    if (!expect_macro_name(pp, directive + 1))
        return false;
    expect_line_end(pp, directive, directive + 2);
    return (macro_of(pp, directive[1].text) != NULL) == ifdef;
}

/* Of the present directive, without the comments at its end. */
static uint32_t line_end(const Preprocessor *pp) {
    Location last = pp->line.items[pp->line.count - 2].at;
    return last.offset + last.length;
}

static Trivia *keep_line(Preprocessor *pp, TriviaKind kind) {
    Trivia *line = NEW(pp->cx, Trivia);
    *line = (Trivia){.kind = kind,
                     .starts_line = true,
                     .after_blank_line = pp->after_blank_line,
                     .at = pp->line_at};
    line->at.length = line_end(pp) - line->at.offset;
    trivia_append(&pp->trivia, line);
    pp->after_blank_line = false;
    return line;
}

/* What an include guard skips has been seen already. */
static bool is_guard(const Preprocessor *pp, const Token *directive) {
    const Macro *macro = token_is(directive, "ifndef") ? macro_of(pp, directive[1].text) : NULL;
    const Source *defined_in = macro && !macro->body->count ? macro->at.source : NULL;
    return defined_in && defined_in != directive->at.source &&
           strcmp(defined_in->path, directive->at.source->path) == 0 && defined_in->may_include;
}

static void run_if(Preprocessor *pp, const Token *directive) {
    bool taken = !pp->skipping && condition_holds(pp, directive);
    Conditional opened = {
        .at = directive->at, .dead = pp->skipping, .settled = taken || pp->skipping};
    if (!opened.dead && !is_guard(pp, directive)) {
        opened.opening = keep_line(pp, TRIVIA_CONDITIONAL);
        opened.opening_length = opened.opening->at.length;
        opened.opening->at.length = 0;
        pp->skipped = taken ? NULL : opened.opening;
    }
    PUSH(pp->cx, pp->conditionals, opened);
    pp->skipping = !taken;
}

/* Keeps a later directive of a conditional that skips something, with the text skipped before it.
 */
static void keep_skipped(Preprocessor *pp, const Conditional *conditional, bool skips_next) {
    Trivia *opening = conditional->opening, *skipped = pp->skipping ? pp->skipped : NULL;
    if (!opening || !(pp->skipping || skips_next || opening->at.length))
        return;
    if (!opening->at.length)
        opening->at.length = conditional->opening_length;
    if (skipped && skipped->at.source == pp->line_at.source)
        skipped->at.length = line_end(pp) - skipped->at.offset;
    else
        pp->skipped = keep_line(pp, TRIVIA_CONDITIONAL);
}

static Conditional *open_conditional(Preprocessor *pp, const Token *directive) {
    if (pp->conditionals.count > pp->file->outer_conditionals)
        return &pp->conditionals.items[pp->conditionals.count - 1];
    report_error(pp->cx, directive->at, "unmatched-directive", "#%s without an #if before it",
                 directive->text->text);
    return NULL;
}

/* #elif too. */
static void run_else(Preprocessor *pp, const Token *directive) {
    Conditional *conditional = open_conditional(pp, directive);
    if (!conditional)
        return;
    if (conditional->in_else)
        report_error(pp->cx, directive->at, "unmatched-directive", "#%s after #else",
                     directive->text->text);
    conditional->in_else = token_is(directive, "else");
    if (conditional->in_else && !conditional->dead)
        expect_line_end(pp, directive, directive + 1);
    bool taken = !conditional->settled && (conditional->in_else || condition_holds(pp, directive));
    conditional->settled |= taken;
    keep_skipped(pp, conditional, !taken);
    pp->skipping = !taken;
}

static void run_endif(Preprocessor *pp, const Token *directive) {
    const Conditional *conditional = open_conditional(pp, directive);
    if (!conditional)
        return;
    if (!conditional->dead)
        expect_line_end(pp, directive, directive + 1);
    keep_skipped(pp, conditional, false);
    pp->skipping = conditional->dead;
    pp->conditionals.count--;
}

void close_conditionals(Preprocessor *pp, uint32_t keep) {
    for (uint32_t i = keep; i < pp->conditionals.count; i++)
        report_error(pp->cx, pp->conditionals.items[i].at, "unterminated-conditional",
                     "this conditional never ends; close it with #endif");
    pp->conditionals.count = keep;
    pp->skipping = false;
}

/* ---- Other directives ---- */

static void run_error(Preprocessor *pp, const Token *directive) {
    Buffer text = {.cx = pp->cx};
    for (const Token *token = directive + 1; token->kind != TOKEN_END; token++)
        buffer_printf(&text, "%s%s", token->after_space ? " " : "", token->text->text);
    report_error(pp->cx, directive->at, "error-directive", "#error%s", buffer_text(&text));
}

/* Changes __LINE__ and __FILE__ only: messages keep to the lines that an editor shows. */
static void run_line(Preprocessor *pp, const Token *directive) {
    Token *end = &pp->line.items[pp->line.count - 1];
    unsigned next_line = source_line(pp->cx, end->at.source, end->at.offset) + 1;
    bool takes_file_name =
        !pp->pedantic || language_enables(pp->language, EXTENSION_ARB_shading_language_include) ||
        language_enables(pp->language, EXTENSION_GOOGLE_cpp_style_line_directive) ||
        language_enables(pp->language, EXTENSION_GOOGLE_include_directive);
    if (takes_file_name && end[-1].kind == TOKEN_STRING)
        end[-1] = *end;
    int64_t values[2] = {0, pp->file->number};
    if (!evaluate_directive(pp, directive, values, 2))
        return;
    bool names_next_line = language_since(pp->language, 100, 330);
    pp->file->line_shift = (int64_t)(int32_t)values[0] + !names_next_line - next_line;
    pp->file->number = (int32_t)values[1];
}

static bool offer_to_host(Preprocessor *pp, const Token *directive) {
    if (!pp->job->hook)
        return false;
    Token *tokens = NEW_ARRAY(pp->cx, Token, pp->line.count);
    memcpy(tokens, directive, pp->line.count * sizeof *tokens);
    HostDirective offer = {.tokens = tokens, .line = pp->line_at};
    if (!pp->job->hook(pp->cx, pp->job->hook_data, &offer))
        return false;
    if (offer.insert)
        include_source(pp, offer.insert, directive->at);
    return true;
}

static void run_pragma(Preprocessor *pp, const Token *directive) {
    if (token_is(directive + 1, "once"))
        run_pragma_once(pp);
    else
        offer_to_host(pp, directive);
}

static void run_define_line(Preprocessor *pp, const Token *directive) {
    Location replaced_by = {0};
    Macro *macro = run_define(pp, directive, &replaced_by);
    if (!macro)
        return;
    Trivia *line = keep_line(pp, TRIVIA_DEFINE);
    line->macro = macro;
    line->at = replaced_by.source ? replaced_by : line->at;
}

typedef enum CommentFate { COMMENT_TRAILS, COMMENT_STANDS_ALONE, COMMENT_GOES } CommentFate;

typedef struct Directive {
    const char *name;
    void (*run)(Preprocessor *pp, const Token *directive);
    bool conditional;
    CommentFate comment; /* of one at the end of the line */
} Directive;

static const Directive directives[] = {
    {"define", run_define_line, false, COMMENT_TRAILS},
    {"if", run_if, true, COMMENT_STANDS_ALONE},
    {"ifdef", run_if, true, COMMENT_STANDS_ALONE},
    {"ifndef", run_if, true, COMMENT_STANDS_ALONE},
    {"elif", run_else, true, COMMENT_STANDS_ALONE},
    {"else", run_else, true, COMMENT_STANDS_ALONE},
    {"endif", run_endif, true, COMMENT_GOES},
    {"undef", run_undef, false, COMMENT_GOES},
    {"include", run_include, false, COMMENT_STANDS_ALONE},
    {"pragma", run_pragma, false, COMMENT_GOES},
    {"version", run_version, false, COMMENT_STANDS_ALONE},
    {"extension", run_extension, false, COMMENT_GOES},
    {"line", run_line, false, COMMENT_GOES},
    {"error", run_error, false, COMMENT_GOES},
};

static void report_unknown(Preprocessor *pp, const Token *name) {
    Spelling spelling = {.written = name->text->text};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        spelling_consider(&spelling, directives[i].name);
    report_error(pp->cx, name->at, "unknown-directive", "unknown directive #%s%s", name->text->text,
                 spelling.nearest ? format_text(pp->cx, "; did you mean #%s?", spelling.nearest)
                                  : "");
}

/* ---- Lines ---- */

/* Fills pp->line, and returns the comments at its end. */
static TriviaQueue read_line(Preprocessor *pp, const Token *hash) {
    Scanner *scanner = pp->file->scanner;
    TriviaQueue comments;
    scanner->comments = &comments;
    scanner->in_directive = true;
    pp->line.count = 0;
    Token token;
    do {
        comments = (TriviaQueue){0};
        scanner_next(scanner, &token);
        count_macro_tokens(pp, 1, token.at);
        PUSH(pp->cx, pp->line, token);
    } while (token.kind != TOKEN_END);
    scanner->comments = &pp->trivia;
    scanner->in_directive = false;
    pp->line_at = hash->at;
    pp->line_at.length = token.at.offset - hash->at.offset;
    return comments;
}

static void keep_comments(Preprocessor *pp, Trivia *comments, CommentFate fate) {
    if (!comments || fate == COMMENT_GOES || pp->skipping)
        return;
    if (fate == COMMENT_STANDS_ALONE) {
        comments->starts_line = true;
        comments->after_blank_line = pp->after_blank_line;
        pp->after_blank_line = false;
    }
    trivia_append(&pp->trivia, comments);
}

static void run_directive(Preprocessor *pp, const Token *hash) {
    TriviaQueue comments = read_line(pp, hash);
    const Token *name = pp->line.items;
    for (const Directive *known = directives; known < directives + COUNT_OF(directives); known++) {
        if (!token_is(name, known->name))
            continue;
        if (known->conditional || !pp->skipping)
            known->run(pp, name);
        keep_comments(pp, comments.first, known->comment);
        return;
    }
    if (!pp->skipping && name->kind != TOKEN_END && !offer_to_host(pp, name))
        report_unknown(pp, name);
}

/* Returns false at the end of the file. */
static bool skip_to_directive(Preprocessor *pp, Token *hash) {
    Scanner *scanner = pp->file->scanner;
    scanner->comments = NULL;
    do
        scanner_next(scanner, hash);
    while (hash->kind != TOKEN_END && !(scanner->opened_line && is_sign(hash, '#')));
    return hash->kind != TOKEN_END;
}

void run_directives(Preprocessor *pp, const Token *hash) {
    InputFile *file = pp->file;
    pp->after_blank_line = hash && hash->after_blank_line;
    if (hash)
        run_directive(pp, hash);
    file->saw_directive = true;
    for (Token next; pp->skipping && skip_to_directive(pp, &next);)
        run_directive(pp, &next);
    /* A blank line above a directive that leaves no trace goes to what comes next. */
    file->scanner->line_ends = pp->after_blank_line ? 2 : 1;
}
