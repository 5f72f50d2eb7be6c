/* Cuts the header's text into pieces. */
#include "compat-header/generate/split.h"

#include <ctype.h>
#include <stdlib.h>

#define NONE ((size_t)-1)

typedef struct Scope {
    size_t opener, section;
    const char *name_space;
    GlslTypeId owner;
    bool essential; /* a struct's members, up to its first blank line */
} Scope;

typedef struct Splitter {
    Header *header;
    size_t token, offset; /* where the next piece starts */
} Splitter;

/* ---- Tokens ---- */

static size_t token_length(const char *text) {
    static const char *const long_ones[] = {"<<=", ">>=", "::", "->", "++", "--", "<<", ">>",
                                            "<=",  ">=",  "==", "!=", "&&", "||", "+=", "-=",
                                            "*=",  "/=",  "%=", "&=", "|=", "^="};
    size_t length = word_length(text);
    if (isdigit((unsigned char)*text) && text[length] == '.')
        return length + 1 + word_length(text + length + 1);
    if (length)
        return length;
    if (*text == '"') {
        for (length = 1; text[length] != '"'; length++)
            length += text[length] == '\\';
        return length + 1;
    }
    for (size_t i = 0; i < sizeof long_ones / sizeof *long_ones; i++)
        if (starts_with(text, long_ones[i]))
            return strlen(long_ones[i]);
    return 1;
}

static void tokenize(Header *header) {
    const char *at = header->text;
    bool starts_line = true;
    while (*at) {
        if (starts_with(at, "/*")) {
            at = strstr(at, "*/") + 2;
        } else if (starts_with(at, "//")) {
            at = strchr(at, '\n');
        } else if (starts_with(at, "\\\n")) {
            at += 2;
        } else if (isspace((unsigned char)*at)) {
            starts_line |= *at++ == '\n';
        } else {
            size_t length = token_length(at);
            APPEND(header->tokens,
                   (CodeToken){strndup(at, length), at - header->text, starts_line});
            starts_line = false;
            at += length;
        }
    }
    APPEND(header->tokens, (CodeToken){"", at - header->text, true});
}

static const char *token(const Splitter *s, size_t index) {
    return s->header->tokens.items[index].text;
}

static bool is(const Splitter *s, size_t index, const char *text) {
    return same(token(s, index), text);
}

static int nesting(const char *text) {
    return text[0] && !text[1] ? !!strchr("({[", text[0]) - !!strchr(")}]", text[0]) : 0;
}

static size_t next_line(const Splitter *s, size_t index) {
    do
        index++;
    while (!s->header->tokens.items[index].starts_line);
    return index;
}

static size_t declaration_end(const Splitter *s, size_t index) {
    for (int depth = 0; *token(s, index); index++) {
        depth += nesting(token(s, index));
        if (depth == 0 && (is(s, index, ";") || is(s, index, "}")) &&
            s->header->tokens.items[index + 1].starts_line)
            return index + 1;
    }
    fail("a declaration has no end: %.60s", s->header->text + s->offset);
}

/* Skips `template <...>`. */
static size_t after_template(const Splitter *s, size_t index) {
    if (!is(s, index, "template"))
        return index;
    int depth = 0;
    do {
        index++;
        depth += is(s, index, "<") - is(s, index, ">");
    } while (depth > 0);
    return index + 1;
}

/* ---- Names and signatures ---- */

static void add_name(Splitter *s, size_t piece, const char *name) {
    const char *name_space = s->header->pieces.items[piece].name_space;
    APPEND(s->header->names, (PieceName){format("%s%s", name_space, name), piece});
}

/* A member's types are read as those of its struct's float form. */
static GlslTypeId type_at(const Splitter *s, size_t index, GlslTypeId owner) {
    index += is(s, index, "const");
    if (is(s, index, "array"))
        index += 2;
    const char *word = token(s, index);
    if (owner && word[0] == 't')
        word++;
    return glsl_type_named(owner && same(word, "T") ? "float" : word);
}

/* Parameters with a default do not count. */
static void read_parameters(const Splitter *s, Piece *piece) {
    size_t index = piece->parameters_token + 1;
    while (!is(s, index, ")")) {
        GlslTypeId type = type_at(s, index, piece->owner);
        bool optional = false;
        for (int depth = 0; depth > 0 || !(is(s, index, ",") || is(s, index, ")")); index++) {
            depth += nesting(token(s, index)) + is(s, index, "<") - is(s, index, ">");
            optional |= is(s, index, "=");
        }
        if (!optional)
            piece->parameters[piece->parameter_count++] = type;
        index += is(s, index, ",");
    }
}

static void name_function(Splitter *s, size_t id, size_t name_token) {
    Piece *piece = &s->header->pieces.items[id];
    const char *name = token(s, name_token);
    size_t open = name_token + 1;
    for (; !is(s, open, "("); open++)
        name = format("%s%s", name, token(s, open));
    piece->function = true;
    piece->name_token = name_token;
    piece->parameters_token = open;
    piece->result = type_at(s, name_token - 1 - is(s, name_token - 1, "&"), piece->owner);
    read_parameters(s, piece);
    bool constructor = piece->owner && type_at(s, name_token, piece->owner) == piece->owner;
    add_name(s, id, constructor ? "constructor" : name);
}

static void name_enum(Splitter *s, size_t id, size_t index, size_t end) {
    for (; index + 1 < end; index++)
        if (is(s, index, "enum") || is(s, index, "{") || is(s, index, ","))
            if (word_length(token(s, index + 1)))
                add_name(s, id, token(s, index + 1));
}

/* Returns false if the declaration declares no name. */
static bool name_declaration(Splitter *s, size_t id, size_t index, size_t end) {
    index = after_template(s, index);
    index += is(s, index, "typedef");
    if (is(s, index, "union") || is(s, index, "__asm__"))
        return false;
    if (is(s, index, "enum")) {
        name_enum(s, id, index, end);
    } else if (is(s, index, "struct") || is(s, index, "using")) {
        add_name(s, id, token(s, index + 1 + (is(s, index + 1, "alignas") ? 6 : 0)));
    } else {
        for (int depth = 0; index < end; index++) {
            depth += nesting(token(s, index));
            bool call = is(s, index + 1, "(") && !is(s, index, "__attribute__");
            if (depth == 0 && (call || is(s, index, "operator"))) {
                name_function(s, id, index);
                break;
            }
            if (depth == 0 && strchr("=;[", *token(s, index + 1))) {
                add_name(s, id, token(s, index));
                break;
            }
        }
    }
    return true;
}

/* ---- Pieces ---- */

void add_need(Header *header, size_t piece, size_t needed) {
    if (piece == NONE || needed == NONE || piece == needed)
        return;
    Piece *it = &header->pieces.items[piece];
    for (size_t i = 0; i < it->needs.count; i++)
        if (it->needs.items[i] == needed)
            return;
    APPEND(it->needs, needed);
}

static size_t add_piece(Splitter *s, const Scope *scope, size_t end_token, size_t end) {
    size_t id = APPEND(s->header->pieces, (Piece){.start = s->offset,
                                                  .end = end,
                                                  .first_token = s->token,
                                                  .end_token = end_token,
                                                  .name_space = scope->name_space,
                                                  .owner = scope->owner});
    add_need(s->header, id, scope->opener);
    add_need(s->header, id, scope->section);
    s->token = end_token;
    s->offset = end;
    return id;
}

static size_t take_piece(Splitter *s, const Scope *scope, size_t end_token) {
    const char *text = s->header->text;
    const char *line_end = strchr(text + s->header->tokens.items[end_token - 1].offset, '\n');
    return add_piece(s, scope, end_token, line_end + 1 - text);
}

/* A comment with a blank line after it heads a section. */
static void take_sections(Splitter *s, Scope *scope) {
    const char *text = s->header->text, *found;
    size_t limit = s->header->tokens.items[s->token].offset;
    while ((found = memmem(text + s->offset, limit - s->offset, "*/\n\n", 4))) {
        scope->section = NONE;
        scope->section = add_piece(s, scope, s->token, found + 3 - text);
    }
}

static void split_scope(Splitter *s, Scope scope);

static void take_scope(Splitter *s, const Scope *outer, const char *name_space, GlslTypeId owner) {
    size_t opener = take_piece(s, outer, next_line(s, s->token));
    bool is_struct = owner != outer->owner;
    if (is_struct)
        add_name(s, opener, format("t%s", glsl_types[owner].name));
    split_scope(s, (Scope){opener, NONE, name_space, owner, is_struct});
}

static bool at_directive(const Splitter *s, const char *prefix) {
    return is(s, s->token, "#") && starts_with(token(s, s->token + 1), prefix);
}

/* The vector or matrix whose struct starts here, or 0. */
static GlslTypeId opened_type(const Splitter *s) {
    size_t index = after_template(s, s->token);
    bool opens = is(s, index, "struct") && *token(s, index + 1) == 't' && is(s, index + 2, "{");
    return opens ? glsl_type_named(token(s, index + 1) + 1) : 0;
}

static void take_leaf(Splitter *s, const Scope *scope) {
    size_t first = s->token;
    bool named = at_directive(s, "define"), directive = is(s, first, "#");
    size_t id = take_piece(s, scope, directive ? next_line(s, first) : declaration_end(s, first));
    if (named)
        APPEND(s->header->names, (PieceName){token(s, first + 2), id});
    else if (!directive)
        named = name_declaration(s, id, first, s->token);
    if (!named || scope->essential)
        add_need(s->header, scope->opener, id);
}

static void split_scope(Splitter *s, Scope scope) {
    while (*token(s, s->token)) {
        scope.essential &= s->header->text[s->offset] != '\n';
        take_sections(s, &scope);
        if (is(s, s->token, "}") || at_directive(s, "endif") || at_directive(s, "el")) {
            bool closes = !at_directive(s, "el");
            scope.section = NONE;
            add_need(s->header, scope.opener, take_piece(s, &scope, next_line(s, s->token)));
            if (closes)
                return;
        } else if (at_directive(s, "if")) {
            take_scope(s, &scope, scope.name_space, scope.owner);
        } else if (is(s, s->token, "namespace")) {
            const char *name = token(s, s->token + 1);
            scope.section = same(name, "glsl") ? NONE : scope.section;
            take_scope(s, &scope, same(name, "glsl") ? "" : format("%s::", name), 0);
        } else if (opened_type(s)) {
            take_scope(s, &scope, "", opened_type(s));
        } else {
            take_leaf(s, &scope);
        }
    }
}

static int compare_names(const void *left, const void *right) {
    const PieceName *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->piece > b->piece) - (a->piece < b->piece);
}

Header split_header(const char *text) {
    Header header = {.text = text};
    tokenize(&header);
    split_scope(&(Splitter){&header, 0, 0}, (Scope){NONE, NONE, "", 0, false});
    if (!header.names.count)
        fail("the header is empty");
    qsort(header.names.items, header.names.count, sizeof(PieceName), compare_names);
    return header;
}

const PieceName *find_name(const Header *header, const char *name, size_t *count) {
    const PieceName *names = header->names.items;
    size_t low = 0, high = header->names.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(names[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (*count = 0; low + *count < header->names.count && same(names[low + *count].name, name);)
        ++*count;
    return names + low;
}
