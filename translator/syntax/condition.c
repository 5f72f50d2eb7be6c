/* Evaluates the expressions of #if, #elif and #line, in 64 bits that wrap. */
#include "translator/syntax/keywords.h"
#include "translator/syntax/literal.h"
#include "translator/syntax/preprocessor.h"

typedef struct Evaluator {
    Preprocessor *pp;
    const Token *directive;
    Token token;
    unsigned depth;
    bool unused; /* && or || has already settled the value */
    bool failed;
} Evaluator;

static void advance(Evaluator *e) {
    read_expanded(e->pp, &e->token);
}

/* Only the first fault of a line is reported. */
static int64_t fail(Evaluator *e, const char *what) {
    if (!e->failed)
        report_error(e->pp->cx, e->token.at, "directive-expression", "%s in #%s", what,
                     e->directive->text->text);
    e->failed = true;
    return 0;
}

static void expect_closing(Evaluator *e) {
    if (!is_sign(&e->token, ')'))
        fail(e, "expected ')'");
}

static int64_t defined_value(Evaluator *e) {
    read_unexpanded(e->pp, &e->token);
    bool bracketed = is_sign(&e->token, '(');
    if (bracketed)
        read_unexpanded(e->pp, &e->token);
    if (e->token.kind != TOKEN_WORD)
        return fail(e, "expected the name of a macro after 'defined'");
    bool defined = macro_of(e->pp, e->token.text);
    if (bracketed) {
        read_unexpanded(e->pp, &e->token);
        expect_closing(e);
    }
    return defined;
}

static int64_t word_value(Evaluator *e) {
    Preprocessor *pp = e->pp;
    if (e->token.text == pp->defined_operator)
        return defined_value(e);
    bool must_be_defined = (pp->pedantic && pp->language.es) || token_is(e->directive, "line");
    if (must_be_defined && !e->unused)
        fail(e, format_text(pp->cx, "'%s' is not a defined macro", e->token.text->text));
    return 0;
}

static int64_t number_value(Evaluator *e) {
    Number number = number_read(e->pp->cx, e->token.text);
    if (number.fault || number.scalar > G2C_UINT)
        return fail(e, format_text(e->pp->cx, "'%s' is not an integer", e->token.text->text));
    return (int64_t)number.integer;
}

static int64_t binary_value(Evaluator *e, unsigned lowest_precedence);

static int64_t operand_value(Evaluator *e) {
    int64_t value = 0;
    if (e->token.kind == TOKEN_NUMBER) {
        value = number_value(e);
    } else if (e->token.kind == TOKEN_WORD) {
        value = word_value(e);
    } else if (is_sign(&e->token, '(')) {
        advance(e);
        value = binary_value(e, 1);
        expect_closing(e);
    } else {
        return fail(e, "expected a value");
    }
    advance(e);
    return value;
}

static int64_t unary_value(Evaluator *e) {
    if (e->depth > LIMIT_BRACKET_DEPTH)
        return fail(e,
                    format_text(e->pp->cx, "more than %d levels of nesting", LIMIT_BRACKET_DEPTH));
    char sign = e->token.text->length == 1 ? e->token.text->text[0] : ' ';
    bool has_sign = strchr("+-~!", sign);
    if (has_sign)
        advance(e);
    e->depth++;
    int64_t value = has_sign ? unary_value(e) : operand_value(e);
    e->depth--;
    switch (sign) {
    case '-': return (int64_t)(0 - (uint64_t)value);
    case '~': return ~value;
    case '!': return !value;
    default: return value;
    }
}

static const unsigned char precedences[OP_POST_DECREMENT + 1] = {
    [OP_OR] = 1,      [OP_AND] = 2,        [OP_BIT_OR] = 3,        [OP_BIT_XOR] = 4,
    [OP_BIT_AND] = 5, [OP_EQUAL] = 6,      [OP_NOT_EQUAL] = 6,     [OP_LESS] = 7,
    [OP_GREATER] = 7, [OP_LESS_EQUAL] = 7, [OP_GREATER_EQUAL] = 7, [OP_SHL] = 8,
    [OP_SHR] = 8,     [OP_ADD] = 9,        [OP_SUB] = 9,           [OP_MUL] = 10,
    [OP_DIV] = 10,    [OP_REM] = 10,
};

static int64_t divide(Evaluator *e, Operator op, int64_t a, int64_t b) {
    if (b == 0)
        return e->unused ? 0 : fail(e, "division by zero");
    if (b == -1)
        return op == OP_DIV ? (int64_t)(0 - (uint64_t)a) : 0;
    return op == OP_DIV ? a / b : a % b;
}

static int64_t apply(Evaluator *e, Operator op, int64_t a, int64_t b) {
    switch (op) {
    case OP_OR: return a || b;
    case OP_AND: return a && b;
    case OP_BIT_OR: return a | b;
    case OP_BIT_XOR: return a ^ b;
    case OP_BIT_AND: return a & b;
    case OP_EQUAL: return a == b;
    case OP_NOT_EQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_GREATER: return a > b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_SHL: return (int64_t)((uint64_t)a << (b & 63));
    case OP_SHR: return a >> (b & 63);
    case OP_ADD: return (int64_t)((uint64_t)a + (uint64_t)b);
    case OP_SUB: return (int64_t)((uint64_t)a - (uint64_t)b);
    case OP_MUL: return (int64_t)((uint64_t)a * (uint64_t)b);
    default: return divide(e, op, a, b);
    }
}

static int64_t binary_value(Evaluator *e, unsigned lowest_precedence) {
    int64_t left = unary_value(e);
    while (!e->failed) {
        Operator op = binary_operator(e->pp->cx, e->token.text);
        if (precedences[op] < lowest_precedence)
            break;
        advance(e);
        bool was_unused = e->unused;
        e->unused |= op == (left ? OP_OR : OP_AND);
        int64_t right = binary_value(e, precedences[op] + 1);
        e->unused = was_unused;
        left = apply(e, op, left, right);
    }
    return left;
}

/* ---- What a condition says about a macro ---- */

static bool is_small_decimal(const Token *token) {
    const Name *text = token->text;
    return token->kind == TOKEN_NUMBER && text->length < 10 &&
           strspn(text->text, "0123456789") == text->length;
}

/* The macro of `#if NAME` or `#if NAME > 1`, if it stands for a number. */
static Macro *compared_macro(Preprocessor *pp, const Token *directive) {
    const Token *name = directive + 1;
    Macro *macro = name->kind == TOKEN_WORD ? macro_of(pp, name->text) : NULL;
    if (!macro || macro->takes_arguments || macro->body->count != 1 ||
        !is_small_decimal(macro->body->tokens) || token_is(directive, "line"))
        return NULL;
    if (name[1].kind == TOKEN_END)
        return macro;
    Operator op = binary_operator(pp->cx, name[1].text);
    return op >= OP_LESS && op <= OP_NOT_EQUAL && is_small_decimal(name + 2) &&
                   name[3].kind == TOKEN_END
               ? macro
               : NULL;
}

static void note_test(Context *cx, Macro *macro, const Token *comparison, bool held) {
    enum { MOST_TESTS = 8 };
    static const Operator opposites[] = {
        [OP_LESS] = OP_GREATER_EQUAL, [OP_GREATER] = OP_LESS_EQUAL, [OP_LESS_EQUAL] = OP_GREATER,
        [OP_GREATER_EQUAL] = OP_LESS, [OP_EQUAL] = OP_NOT_EQUAL,    [OP_NOT_EQUAL] = OP_EQUAL};
    bool bare = comparison->kind == TOKEN_END;
    Operator op = bare ? OP_NOT_EQUAL : binary_operator(cx, comparison->text);
    op = held ? op : opposites[op];
    Name *test = intern_text(
        cx, format_text(cx, "%s %s", operator_text(op), bare ? "0" : comparison[1].text->text));
    FOR_EACH (known, macro->tests)
        if (*known == test)
            return;
    if (op == OP_EQUAL || macro->tests.count == MOST_TESTS)
        macro->consumed = true;
    else
        PUSH(cx, macro->tests, test);
}

unsigned evaluate_directive(Preprocessor *pp, const Token *directive, int64_t *values,
                            unsigned most) {
    Evaluator e = {.pp = pp, .directive = directive};
    keywords_install(pp->cx);
    pp->defined_operator = intern_text(pp->cx, "defined");
    Macro *compared = compared_macro(pp, directive);
    pp->compared = compared;
    begin_input(pp, directive + 1);
    advance(&e);
    unsigned count = 0;
    do
        values[count++] = binary_value(&e, 1);
    while (count < most && e.token.kind != TOKEN_END);
    if (e.token.kind != TOKEN_END)
        fail(&e, format_text(pp->cx, "unexpected '%s'", e.token.text->text));
    end_input(pp);
    pp->defined_operator = NULL;
    if (compared)
        note_test(pp->cx, compared, directive + 2, values[0] != 0);
    return e.failed ? 0 : count;
}
