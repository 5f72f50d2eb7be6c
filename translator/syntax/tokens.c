/* The places and the text of runs of tokens. */
#include "translator/base/buffer.h"
#include "translator/syntax/preprocess.h"

#include <string.h>

static const Expansion *outermost(const Expansion *expansion) {
    while (expansion && expansion->outer)
        expansion = expansion->outer;
    return expansion;
}

Location span_location(Span span) {
    Location at = span.first->at, last = span.last->at;
    if (at.source == last.source && last.offset + last.length > at.offset + at.length)
        at.length = last.offset + last.length - at.offset;
    /* A macro that only opens the span is not where the whole came from. */
    if (at.length != span.first->at.length && outermost(at.expansion) != outermost(last.expansion))
        at.expansion = NULL;
    return at;
}

static bool are_adjacent(Location a, Location b) {
    return a.source == b.source && a.offset + a.length == b.offset && !a.expansion && !b.expansion;
}

/* Whether a space must keep apart tokens that a macro has put side by side. */
static bool might_merge(const Token *before, const Token *token) {
    static const char loners[] = "()[]{},;";
    if (are_adjacent(before->at, token->at) || strchr(loners, before->text->text[0]) ||
        strchr(loners, token->text->text[0]))
        return false;
    return before->kind == TOKEN_NUMBER || is_sign(before, '.') ||
           (before->kind == TOKEN_PUNCTUATION) == (token->kind == TOKEN_PUNCTUATION);
}

static void put_indent(Buffer *text, Location at) {
    enum { MAX_INDENT = 200 };
    const char *line =
        source_line_text(text->cx, at.source, source_line(text->cx, at.source, at.offset));
    for (size_t i = 0; i < MAX_INDENT && (line[i] == ' ' || line[i] == '	'); i++)
        buffer_put_char(text, line[i]);
}

static void put_language(Buffer *text, Language language) {
    const char *profile = language.es ? " es" : language.compatibility ? " compatibility" : "";
    if (language.declared)
        buffer_printf(text, "#version %u%s\n", language.version,
                      language.version >= 150 ? profile : "");
    for (GlslExtension i = 0; i < EXTENSION_COUNT; i++)
        if (language_enables(language, i))
            buffer_printf(text, "#extension %s : enable\n", extension_name(i));
}

const char *preprocessed_text(Context *cx, const Preprocessed *preprocessed) {
    Buffer text = {.cx = cx};
    Language language = preprocessed->language;
    language.declared = preprocessed->version_at.source || cx->options->std;
    put_language(&text, language);
    for (size_t i = 0; i < preprocessed->count; i++) {
        const Token *token = &preprocessed->tokens[i];
        const Trivia *trivia = token->trivia;
        if (i && (token->starts_line || (trivia && trivia->starts_line))) {
            bool blank = token->after_blank_line || (trivia && trivia->after_blank_line);
            buffer_put(&text, blank ? "\n\n" : "\n");
            put_indent(&text, token->at);
        } else if (i && (token->after_space || might_merge(token - 1, token))) {
            buffer_put_char(&text, ' ');
        }
        buffer_append(&text, token->text->text, token->text->length);
    }
    if (preprocessed->count)
        buffer_put_char(&text, '\n');
    return buffer_text(&text);
}
