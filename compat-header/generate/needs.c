/* Finds which pieces each piece's code uses.
 *
 * Telling overloads apart takes the types of expressions, but only roughly: each gets a set of the
 * types that it may have, and every overload that fits is needed. What cannot be told, such as the
 * type of a struct's field, counts as any scalar. The header's own code uses no swizzles, and no
 * constructor but the plainest. */
#include "compat-header/generate/split.h"

#include <ctype.h>

/* A bit for each scalar, vector and matrix type; 0 for unknown. */
typedef uint64_t TypeSet;

typedef struct Local {
    const char *name;
    TypeSet type;
} Local;

typedef struct Scanner {
    Header *header;
    size_t id;
    const Piece *piece;
    size_t at;
    VECTOR(Local) locals;
} Scanner;

typedef struct Arguments {
    TypeSet types[MAX_PIECE_PARAMETERS];
    size_t count;
} Arguments;

static TypeSet only(GlslTypeId type) {
    return glsl_types[type].rows ? UINT64_C(1) << type : 0;
}

/* The scalars, or the columns, that the types are made of. */
static TypeSet parts(TypeSet types, bool columns) {
    TypeSet result = 0;
    for (unsigned id = 0; id < 64; id++)
        if (types >> id & 1)
            result |=
                only(glsl_type_id(glsl_types[id].scalar, columns ? glsl_types[id].rows : 1, 1));
    return result;
}

static const char *peek(const Scanner *s) {
    return s->at < s->piece->end_token ? s->header->tokens.items[s->at].text : "";
}

static bool accept(Scanner *s, const char *text) {
    bool found = same(peek(s), text);
    s->at += found;
    return found;
}

static bool is_word(const char *text) {
    return isalpha((unsigned char)*text) || *text == '_';
}

/* ---- Marking ---- */

static bool fits(const Piece *function, const Arguments *arguments) {
    if (arguments->count < function->parameter_count)
        return false;
    for (size_t i = 0; i < arguments->count; i++) {
        GlslTypeId type = i < function->parameter_count ? function->parameters[i] : 0;
        TypeSet given = arguments->types[i];
        if (only(type) && (given ? !(given & only(type)) : glsl_types[type].rows > 1))
            return false;
        if (i >= function->parameter_count && given)
            return false;
    }
    return true;
}

/* Needs the functions of that name that fit, or with no arguments given, all. Returns how many. */
static size_t need_functions(Scanner *s, const char *name, const Arguments *arguments,
                             TypeSet *result) {
    size_t count, found = 0;
    const PieceName *names = find_name(s->header, name, &count);
    for (size_t i = 0; i < count; i++) {
        const Piece *function = &s->header->pieces.items[names[i].piece];
        if (function->function && !function->owner && (!arguments || fits(function, arguments))) {
            add_need(s->header, s->id, names[i].piece);
            *result |= only(function->result);
            found++;
        }
    }
    return found;
}

/* Needs the types, constants and macros of that name. Returns whether it names a free function. */
static bool need_name(Scanner *s, const char *name) {
    size_t count;
    bool function = false;
    const PieceName *names = find_name(s->header, name, &count);
    for (size_t i = 0; i < count; i++) {
        const Piece *piece = &s->header->pieces.items[names[i].piece];
        if (!piece->owner && !piece->function)
            add_need(s->header, s->id, names[i].piece);
        function |= !piece->owner && piece->function;
    }
    return function;
}

/* ---- Expressions ---- */

static TypeSet scan_expression(Scanner *s, TypeSet before);

/* From after an opening bracket to after the closing one. */
static Arguments scan_list(Scanner *s) {
    Arguments list = {0};
    while (*peek(s) && !accept(s, ")") && !accept(s, "]") && !accept(s, "}")) {
        TypeSet type = scan_expression(s, 0);
        if (list.count < MAX_PIECE_PARAMETERS)
            list.types[list.count++] = type;
        if (!accept(s, ","))
            accept(s, ";");
    }
    return list;
}

static const char *scan_qualified_name(Scanner *s) {
    const char *name = peek(s);
    for (s->at++; accept(s, "::"); s->at++)
        name = format("%s::%s", name, peek(s));
    size_t count;
    const char *nearby = format("%s%s", s->piece->name_space, name);
    find_name(s->header, nearby, &count);
    return count ? nearby : name;
}

static TypeSet scan_call(Scanner *s, const char *name) {
    TypeSet result = 0;
    bool is_template = accept(s, "<");
    while (is_template && !accept(s, ">") && !accept(s, ">>")) {
        if (is_word(peek(s)))
            need_name(s, scan_qualified_name(s));
        else
            s->at++;
    }
    if (accept(s, "(")) {
        Arguments arguments = scan_list(s);
        if (need_functions(s, name, &arguments, &result))
            return result;
    }
    need_functions(s, name, NULL, &result);
    return result;
}

/* After a type's name comes a conversion, or the name of something of that type. */
static TypeSet scan_after_type(Scanner *s, TypeSet type) {
    if (accept(s, "(") || accept(s, "{")) {
        scan_list(s);
        return type;
    }
    accept(s, "&");
    if (is_word(peek(s)) && s->at != s->piece->name_token) {
        APPEND(s->locals, (Local){peek(s), type});
        /* Later declarators of the same statement. */
        const CodeToken *tokens = s->header->tokens.items;
        for (size_t i = s->at; i + 2 < s->piece->end_token && !strchr(";{", *tokens[i].text); i++)
            if (same(tokens[i].text, ",") && same(tokens[i + 2].text, "="))
                APPEND(s->locals, (Local){tokens[i + 1].text, type});
        s->at++;
    }
    return type;
}

static TypeSet scan_name(Scanner *s) {
    for (size_t i = s->locals.count; i--;)
        if (accept(s, s->locals.items[i].name))
            return s->locals.items[i].type;
    const char *name = scan_qualified_name(s);
    if (need_name(s, name))
        return scan_call(s, name);
    GlslTypeId type = glsl_type_named(name);
    return type || same(name, "T") ? scan_after_type(s, only(type)) : 0;
}

static TypeSet literal_type(const char *text) {
    char last = text[strlen(text) - 1];
    if (strchr(text, '.') || strchr(text, 'p'))
        return only(glsl_type_named(last == 'f' || !strchr(text, '.') ? "float" : "double"));
    return only(glsl_type_named(last == 'u' ? "uint" : "int"));
}

static TypeSet scan_postfix(Scanner *s, TypeSet type) {
    for (;;) {
        if (accept(s, ".") || accept(s, "->")) {
            type = parts(type, same(peek(s), "columns"));
            s->at++;
        } else if (accept(s, "[") || (type && accept(s, "("))) {
            scan_list(s);
        } else {
            return type;
        }
    }
}

static TypeSet scan_operand(Scanner *s) {
    const char *text = peek(s);
    if (is_word(text))
        return scan_postfix(s, scan_name(s));
    s->at++;
    if (isdigit((unsigned char)*text))
        return literal_type(text);
    if (*text == '"')
        return 0;
    Arguments list = scan_list(s);
    return scan_postfix(s, *text == '(' && list.count == 1 ? list.types[0] : 0);
}

/* Precedence is ignored: an operator's left side may be anything before it, and its right side
 * anything after it. */
static TypeSet scan_operator(Scanner *s, TypeSet before, bool binary) {
    const char *symbol = peek(s);
    s->at++;
    bool separates = !symbol[1] && strchr("=?:", *symbol);
    TypeSet after = scan_expression(s, separates ? 0 : before), result = 0;
    Arguments arguments = binary ? (Arguments){{before, after}, 2} : (Arguments){{after}, 1};
    need_functions(s, format("operator%s", symbol), &arguments, &result);
    return result | after;
}

/* Up to a comma, a semicolon or a closing bracket. Returns the types of what it read, apart from
 * `before`, which are those of the same expression's earlier operands. */
static TypeSet scan_expression(Scanner *s, TypeSet before) {
    TypeSet types = 0;
    bool after_operand = false;
    while (!strchr(",;)]}", *peek(s))) {
        const char *text = peek(s);
        if (s->piece->function && s->at == s->piece->name_token) {
            s->at = s->piece->parameters_token;
        } else if (accept(s, "return")) {
            types = before = 0;
            after_operand = false;
        } else if (accept(s, "::")) {
            s->at++;
        } else if (word_length(text) || strchr("([{\"", *text)) {
            types |= scan_operand(s);
            after_operand = true;
        } else {
            types |= scan_operator(s, before | types, after_operand);
        }
    }
    return types;
}

void find_needs(Header *header) {
    for (size_t id = 0; id < header->pieces.count; id++) {
        const Piece *piece = &header->pieces.items[id];
        Scanner scanner = {header, id, piece, piece->first_token, {0}};
        while (*peek(&scanner))
            scan_list(&scanner);
    }
}
