/* Runs the preprocessor over a job's sources. */
#include "translator/syntax/preprocessor.h"

void report_lapse(Preprocessor *pp, Location at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(pp->cx, pp->pedantic ? G2C_ERROR : G2C_WARNING, at, code, format, arguments);
    va_end(arguments);
}

void open_file(Preprocessor *pp, Source *source, InputFile *includer) {
    InputFile *file = NEW(pp->cx, InputFile);
    file->scanner = scanner_new(pp->cx, source);
    file->scanner->comments = &pp->trivia;
    file->includer = includer;
    file->depth = includer ? includer->depth + 1 : 0;
    file->outer_conditionals = includer ? pp->conditionals.count : 0;
    if (pp->file)
        file->scanner->line_ends = 2; /* sets it off from the text before */
    pp->file = file;
}

/* Returns false if there is no more to read. The job's sources share their conditionals. */
static bool leave_file(Preprocessor *pp) {
    InputFile *file = pp->file;
    if (!file->includer && pp->sources_opened < pp->job->source_count) {
        open_file(pp, pp->job->sources[pp->sources_opened++], NULL);
        return true;
    }
    close_conditionals(pp, file->outer_conditionals);
    if (file->includer)
        pp->file = file->includer;
    return file->includer;
}

/* Returns false if the token was no code, and has been dealt with. */
static bool is_code(Preprocessor *pp, const Token *token) {
    if (token->kind == TOKEN_END) {
        bool more = leave_file(pp);
        if (more && pp->skipping)
            run_directives(pp, NULL);
        return !more;
    }
    if (!pp->file->scanner->opened_line)
        return true;
    run_directives(pp, token);
    return false;
}

void read_file_token(Preprocessor *pp, Token *token) {
    do
        scanner_next(pp->file->scanner, token);
    while ((token->kind == TOKEN_END || is_sign(token, '#')) && !is_code(pp, token));
    pp->file->saw_code = true;
    if (pp->trivia.first)
        token->trivia = trivia_take(&pp->trivia);
}

static size_t guess_token_count(const PreprocessJob *job) {
    size_t size = 0;
    for (size_t i = 0; i < job->source_count; i++)
        size += job->sources[i]->size;
    return size / 4 + 64;
}

static Preprocessed read_all(Preprocessor *pp) {
    Token *tokens = NULL;
    size_t count = 0, capacity = 0;
    for (;; count++) {
        if (count == capacity) {
            if (count > LIMIT_TOKENS)
                report_fatal(pp->cx, tokens[count - 1].at, "too-many-tokens",
                             "the shader is longer than the limit of %d tokens", LIMIT_TOKENS);
            capacity = capacity ? 2 * capacity : guess_token_count(pp->job);
            capacity = capacity > LIMIT_TOKENS ? LIMIT_TOKENS + 1 : capacity;
            tokens = reallocate(pp->cx, tokens, capacity * sizeof *tokens);
        }
        read_expanded(pp, &tokens[count]);
        if (tokens[count].kind == TOKEN_END)
            return (Preprocessed){.tokens = tokens,
                                  .count = count,
                                  .language = pp->language,
                                  .version_at = pp->version_at};
    }
}

Preprocessed preprocess(Context *cx, const PreprocessJob *job) {
    const g2c_options *options = cx->options;
    Preprocessor pp = {
        .cx = cx, .job = job, .pedantic = options->pedantic, .macros = table_new(cx)};

    pp.language = job->language;
    if (!job->from_host) {
        define_language_macros(&pp);
        apply_defines(&pp, job->predefined, job->predefined_count, MACRO_HOST);
        apply_defines(&pp, options->defines, options->define_count, MACRO_AUTHOR);
    }
    open_file(&pp, job->sources[pp.sources_opened++], NULL);
    Preprocessed result = read_all(&pp);

    FOR_EACH (macro, pp.defined) {
        (*macro)->lasts = macro_of(&pp, (*macro)->name) == *macro;
        if ((*macro)->body->origin == MACRO_AUTHOR)
            PUSH(cx, result.macros, *macro);
    }
    if (options->library && !shares_namespace(cx) && !options->preprocess_only && !cx->error_count)
        probe_macros(&pp, &result);
    result.expanded = pp.macro_tokens > 0;
    return result;
}
