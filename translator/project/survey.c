/* Finds a shader's outermost declarations by counting brackets. */
#include "translator/project/survey.h"

#include <string.h>

static inline bool is_one_of(const Token *token, const char *marks) {
    if (token->kind != TOKEN_PUNCTUATION || token->text->length != 1)
        return false;
    /* Unlike strchr, this unrolls into a few comparisons. */
    while (*marks && *marks != token->text->text[0])
        marks++;
    return *marks;
}

static inline int depth_change(const Token *token) {
    static const signed char changes[UINT8_MAX + 1] = {
        ['('] = 1, ['['] = 1, ['{'] = 1, [')'] = -1, [']'] = -1, ['}'] = -1};
    return changes[(uint8_t)token->text->text[0]];
}

static void sight(Survey *survey, const Token *word, unsigned sightings) {
    *ENTRY(survey->words, unsigned, word->text) |= sightings;
}

static unsigned qualifier_sighting(const Token *word) {
    if (token_is(word, "uniform"))
        return SEEN_UNIFORM;
    if (token_is(word, "in") || token_is(word, "varying"))
        return SEEN_INPUT;
    if (token_is(word, "out"))
        return SEEN_OUTPUT;
    return strncmp(word->text->text, "sampler", strlen("sampler")) == 0 ? SEEN_SAMPLER : 0;
}

static unsigned function_sightings(const Token *name) {
    unsigned sightings = 0, depth = 1;
    const Token *token = name + 2;
    for (; depth && token->kind != TOKEN_END; token++) {
        depth += is_one_of(token, "(") - is_one_of(token, ")");
        if (is_one_of(token, ","))
            sightings |= SEEN_TWO_PARAMETERS;
    }
    return sightings | (is_one_of(token, "{") ? SEEN_DEFINED : 0);
}

/* For a word outside brackets and initialisers that is not the first. A twigl snippet has
 * statements here too, which must not pass for functions. */
static bool is_declared_name(const Token *word) {
    const Token *before = word - 1, *after = word + 1;
    if (token_is(before, "else") || token_is(before, "do"))
        return false;
    if (is_one_of(after, "("))
        return (before->kind == TOKEN_WORD || is_one_of(before, "]")) && !token_is(word, "layout");
    if (is_one_of(after, "{"))
        return token_is(before, "struct");
    if (is_one_of(after, "[")) {
        while (after->kind != TOKEN_END && !is_one_of(after, "];"))
            after++;
        if (after->kind == TOKEN_END || after[1].kind == TOKEN_WORD)
            return false;
    }
    return (before->kind == TOKEN_WORD || is_one_of(before, "]},")) && is_one_of(after, ";,=]");
}

static void declare(Survey *survey, const Token *name, unsigned qualifiers) {
    unsigned sightings = is_one_of(name + 1, "(") ? function_sightings(name) : qualifiers;
    sightings |= SEEN_DECLARED;
    sight(survey, name, sightings);
    survey->sightings |= sightings;
    PUSH(survey->cx, survey->declared, (Declared){name, sightings});
}

/* `*declaring` is the depth of the declaration under way, whose commas bring more names, or 0. */
static unsigned local_sighting(const Token *word, int depth, int *declaring) {
    const Token *before = word - 1;
    bool typed = before->kind == TOKEN_WORD && !token_is(before, "return") &&
                 !token_is(before, "else") && !token_is(before, "do") && !token_is(before, "case");
    if (typed)
        *declaring = depth;
    return typed || (*declaring == depth && is_one_of(before, ",")) ? SEEN_LOCAL : 0;
}

static void find_words(Survey *survey, const Token *first) {
    int depth = 0, declaring = 0;
    for (const Token *token = first; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_WORD) {
            depth += depth_change(token);
            declaring = depth < declaring || token->text->text[0] == ';' ? 0 : declaring;
        } else if (token == first || !is_one_of(token - 1, ".")) {
            sight(survey, token,
                  SEEN_ANYWHERE | (depth > 0 ? local_sighting(token, depth, &declaring) : 0));
        }
    }
}

static void find_declarations(Survey *survey, const Token *first) {
    int depth = 0;
    unsigned qualifiers = 0;
    bool skipping = false; /* an initialiser or a precision statement */
    for (const Token *token = first; token->kind != TOKEN_END; token++) {
        if ((depth += depth_change(token)) != 0)
            continue;
        if (is_one_of(token, ";"))
            qualifiers = 0;
        if (is_one_of(token, "=,;") || token_is(token, "precision"))
            skipping = !is_one_of(token, ",;");
        if (skipping || token->kind != TOKEN_WORD)
            continue;
        if (token != first && is_declared_name(token))
            declare(survey, token, qualifiers);
        else
            qualifiers |= qualifier_sighting(token);
    }
}

Survey survey_tokens(Context *cx, const Preprocessed *text) {
    Survey survey = {.cx = cx, .words = table_new(cx)};
    find_words(&survey, text->tokens);
    find_declarations(&survey, text->tokens);
    return survey;
}

bool survey_has(const Survey *survey, const char *word, unsigned sightings) {
    return *ENTRY(survey->words, unsigned, intern_text(survey->cx, word)) & sightings;
}

bool survey_has_any(const Survey *survey, const char *const *words, unsigned sightings) {
    for (; *words; words++)
        if (survey_has(survey, *words, sightings))
            return true;
    return false;
}

bool survey_may_lack(const Survey *survey, const char *word) {
    return survey_has(survey, word, SEEN_ANYWHERE) && !survey_has(survey, word, SEEN_DECLARED);
}

bool survey_lacks_any(const Survey *survey, const char *const *words) {
    for (; *words; words++)
        if (survey_may_lack(survey, *words) && !survey_has(survey, *words, SEEN_LOCAL))
            return true;
    return false;
}

static const Trivia *comment_on_line_before(const Token *token) {
    const Trivia *trivia = token->trivia;
    return trivia && is_comment(trivia) && !trivia->starts_line ? trivia : NULL;
}

const char *comment_after(Context *cx, const Token *name) {
    const Token *token = name + 1;
    const Trivia *comment = comment_on_line_before(token);
    /* The bound keeps one declaration of very many names from taking quadratic time. */
    enum { FURTHEST_SEMICOLON = 200 };
    while (token->kind != TOKEN_END && !is_one_of(token, ";") && token - name < FURTHEST_SEMICOLON)
        token++;
    if (!comment && token->kind != TOKEN_END)
        comment = comment_on_line_before(token + 1);
    if (!comment || comment->at.length < 4)
        return "";
    size_t markers = comment->kind == TRIVIA_BLOCK_COMMENT ? 4 : 2;
    const char *text = copy_text(cx, comment->at.source->text + comment->at.offset + 2,
                                 comment->at.length - markers);
    return text + strspn(text, " \t");
}
