/* Prints expressions, with the author's brackets and line breaks. */
#include "translator/base/hash.h"
#include "translator/emit/printer.h"

#include <math.h>
#include <string.h>

typedef enum Level {
    LEVEL_SEQUENCE,
    LEVEL_ASSIGNMENT,
    LEVEL_CONDITIONAL,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_RELATION,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
    LEVEL_POSTFIX,
} Level;

static const Level binary_levels[] = {[OP_ADD] = LEVEL_SUM,
                                      [OP_SUB] = LEVEL_SUM,
                                      [OP_MUL] = LEVEL_PRODUCT,
                                      [OP_DIV] = LEVEL_PRODUCT,
                                      [OP_REM] = LEVEL_PRODUCT,
                                      [OP_SHL] = LEVEL_SHIFT,
                                      [OP_SHR] = LEVEL_SHIFT,
                                      [OP_BIT_AND] = LEVEL_BIT_AND,
                                      [OP_BIT_OR] = LEVEL_BIT_OR,
                                      [OP_BIT_XOR] = LEVEL_BIT_XOR,
                                      [OP_LESS] = LEVEL_RELATION,
                                      [OP_GREATER] = LEVEL_RELATION,
                                      [OP_LESS_EQUAL] = LEVEL_RELATION,
                                      [OP_GREATER_EQUAL] = LEVEL_RELATION,
                                      [OP_EQUAL] = LEVEL_EQUALITY,
                                      [OP_NOT_EQUAL] = LEVEL_EQUALITY,
                                      [OP_AND] = LEVEL_AND,
                                      [OP_OR] = LEVEL_OR,
                                      [OP_COMMA] = LEVEL_SEQUENCE};

static void print_at(Printer *p, const Expr *e, Level level);

static bool is_negative_value(const Expr *e) {
    if (e->kind != EXPR_VALUE || !is_scalar(e->type))
        return false;
    return is_floating(e->type) ? signbit(e->value->f)
                                : e->type->scalar == SCALAR_INT && e->value->i < 0;
}

static Level level_of(const Expr *e) {
    if (e->kind == EXPR_BINARY)
        return binary_levels[e->op];
    if (e->kind == EXPR_ASSIGN)
        return LEVEL_ASSIGNMENT;
    if (e->kind == EXPR_CONDITIONAL)
        return LEVEL_CONDITIONAL;
    if (e->kind == EXPR_UNARY)
        return e->op >= OP_POST_INCREMENT ? LEVEL_POSTFIX : LEVEL_PREFIX;
    return is_negative_value(e) ? LEVEL_PREFIX : LEVEL_POSTFIX;
}

/* One that stands alone needs none of the author's brackets. */
static void print_whole(Printer *p, const Expr *e, Level level) {
    Expr bare = *e;
    bare.parenthesised &= e->kind == EXPR_ASSIGN && level == LEVEL_SEQUENCE;
    print_at(p, &bare, level);
}

static void print_arguments(Printer *p, const Expr *e, unsigned first) {
    for (unsigned i = first; i < e->operands.count; i++) {
        if (i > first) {
            put(p, ", ");
            break_at(p, operand(e, i)->span.first);
        }
        print_whole(p, operand(e, i), LEVEL_ASSIGNMENT);
    }
}

static void print_call_arguments(Printer *p, const char *name, const Expr *e) {
    put(p, name);
    put(p, "(");
    print_arguments(p, e, 0);
    put(p, ")");
}

/* ---- What the text needs of the header ---- */

static void use_with_operands(Printer *p, const char *name, const Expr *e) {
    GlslTypeId types[BUILTIN_MAX_PARAMETERS];
    if (!p->uses)
        return;
    for (unsigned i = 0; i < e->operands.count; i++)
        types[i] = operand(e, i)->type->id;
    header_use_function(p->uses, 0, name, types, e->operands.count);
}

void use_equality(Printer *p, const Type *type) {
    type = type_base(type);
    if (type->kind == TYPE_NUMERIC && !is_scalar(type))
        use_function(p, NULL, "operator==", type, type);
}

static void use_operator(Printer *p, const Expr *e) {
    const Type *left = operand(e, 0)->type;
    const Type *right = e->operands.count > 1 ? operand(e, 1)->type : NULL;
    if (!p->uses || !e->op || e->op == OP_COMMA ||
        (is_scalar(left) && (!right || is_scalar(right))))
        return;
    if (left->kind != TYPE_NUMERIC) {
        use_equality(p, left);
        return;
    }
    if (e->op >= OP_POST_INCREMENT)
        right = type_scalar(p->shader->types, SCALAR_INT);
    char name[16] = "operator";
    stpcpy(stpcpy(name + strlen(name), operator_text(e->op)), e->kind == EXPR_ASSIGN ? "=" : "");
    use_function(p, NULL, name, left, right);
}

/* ---- Kinds ---- */

static void print_name(Printer *p, Symbol *variable) {
    Home home = home_of(p->lowered, variable);
    if (home == HOME_UNIFORM || home == HOME_PIXEL) {
        put(p, name_of(p, home == HOME_UNIFORM ? p->lowered->uniform : p->lowered->pixel));
        put(p, ".");
        if (p->shares)
            p->part->fields =
                hash_bytes(p->part->fields, name_of(p, variable), strlen(name_of(p, variable)));
    }
    if (home == HOME_CONSTANT)
        note_need(p, variable);
    if (home == HOME_CONSTANT && !spelt(p, variable)->printed)
        PUSH(p->cx, p->wanted, variable);
    put(p, name_of(p, variable));
}

static void print_unary(Printer *p, const Expr *e) {
    const Expr *value = operand(e, 0);
    use_operator(p, e);
    if (e->op >= OP_POST_INCREMENT) {
        print_at(p, value, LEVEL_POSTFIX);
        put(p, operator_text(e->op));
        return;
    }
    put(p, operator_text(e->op));
    /* Two signs in a row would read as one operator. */
    print_at(p, value,
             level_of(value) == LEVEL_PREFIX && e->op != OP_NOT ? LEVEL_POSTFIX : LEVEL_PREFIX);
}

static void print_infix(Printer *p, const Token *token, const char *text, const char *more) {
    follow_author(p, token);
    put(p, *text == ',' ? "" : " ");
    put(p, text);
    put(p, more);
    put(p, " ");
}

static void print_binary(Printer *p, const Expr *e) {
    Level level = binary_levels[e->op];
    use_operator(p, e);
    /* The terms of one sum are all at one depth. */
    bool chained = level_of(operand(e, 0)) == level && !operand(e, 0)->parenthesised;
    p->nesting -= chained;
    print_at(p, operand(e, 0), level);
    p->nesting += chained;
    print_infix(p, e->token, operator_text(e->op), "");
    break_at(p, operand(e, 1)->span.first);
    print_at(p, operand(e, 1), level + 1);
}

static void print_assignment(Printer *p, const Expr *e) {
    use_operator(p, e);
    print_at(p, operand(e, 0), LEVEL_PREFIX);
    print_infix(p, e->token, e->op ? operator_text(e->op) : "", "=");
    print_whole(p, operand(e, 1), LEVEL_ASSIGNMENT);
}

static void print_conditional(Printer *p, const Expr *e) {
    print_at(p, operand(e, 0), LEVEL_OR);
    print_infix(p, e->token, "?", "");
    break_at(p, operand(e, 1)->span.first);
    print_at(p, operand(e, 1), LEVEL_ASSIGNMENT);
    const Token *otherwise = operand(e, 2)->span.first;
    print_infix(p, otherwise ? otherwise - 1 : NULL, ":", "");
    break_at(p, operand(e, 2)->span.first);
    print_at(p, operand(e, 2), LEVEL_CONDITIONAL);
}

static void print_index(Printer *p, const Expr *e) {
    const Expr *whole = operand(e, 0), *index = operand(e, 1);
    if (whole->type->kind == TYPE_NUMERIC)
        use_function(p, whole->type, "operator[]", index->type, NULL);
    print_at(p, whole, LEVEL_POSTFIX);
    put(p, "[");
    print_whole(p, index, LEVEL_ASSIGNMENT);
    put(p, "]");
}

static void print_swizzle(Printer *p, const Expr *e) {
    static const char letters[][5] = {"xyzw", "rgba", "stpq"};
    bool stores = e->kind == EXPR_SWIZZLE_STORE;
    char name[16] = "set_", *end = stores ? name + strlen(name) : name;
    for (unsigned i = 0; i < e->swizzle.count; i++)
        *end++ = letters[e->swizzle.letters][e->swizzle.components[i]];
    *end = 0;
    print_at(p, operand(e, 0), LEVEL_POSTFIX);
    put(p, ".");
    put(p, name);
    if (e->swizzle.count == 1)
        return;
    use_function(p, operand(e, 0)->type, name, stores ? e->type : NULL, NULL);
    put(p, "(");
    print_arguments(p, e, 1);
    put(p, ")");
}

/* One of the header's other forms of a function, which stand in namespaces of their own. */
const char *name_in_reach(Context *cx, const char *name, Reach reach) {
    return reach == REACH_ALL
               ? name
               : format_text(cx, "%s::%s", reach == REACH_SOME ? "divergent" : "flat", name);
}

/* For a function in one of the header's inner namespaces. */
static void print_form(Printer *p, const char *name, const Expr *e) {
    use_with_operands(p, name, e);
    put(p, "glsl::");
    print_call_arguments(p, name, e);
}

static void print_builtin(Printer *p, const Expr *e) {
    const char *name = e->builtin.overload->cuda_name;
    const ExprFacts *facts = expr_facts(p->lowered, e);
    if (facts->constant) {
        print_form(p, format_text(p->cx, "constant::%s", name), e);
    } else if (facts->exact) {
        print_form(p, format_text(p->cx, "exact::%s", name), e);
    } else if (facts->reach != REACH_ALL) {
        print_form(p, name_in_reach(p->cx, name, facts->reach), e);
    } else {
        use_with_operands(p, name, e);
        print_call_arguments(p, header_name(p, name, false), e);
    }
}

static void print_helper(Printer *p, const Expr *e) {
    static const char *const names[] = {
        [HELPER_ADD] = "add",
        [HELPER_SUB] = "sub",
        [HELPER_MUL] = "mul",
        [HELPER_DIV] = "div",
        [HELPER_REM] = "rem",
        [HELPER_SHL] = "shl",
        [HELPER_SHR] = "shr",
        [HELPER_NEG] = "neg",
        [HELPER_POST_INCREMENT] = "post_increment",
        [HELPER_POST_DECREMENT] = "post_decrement",
        [HELPER_TO_INT] = "to_int",
        [HELPER_TO_UINT] = "to_uint",
        [HELPER_POWI] = "powi",
        [HELPER_POW_CONST] = "pow_const",
        [HELPER_RECONVERGE] = "reconverge",
        [HELPER_REJOIN] = "rejoin",
        [HELPER_REJOINED] = "rejoined",
    };
    if (e->helper == HELPER_PRINTF) {
        print_call_arguments(p, "::printf", e);
        return;
    }
    if (e->helper == HELPER_EXACT_DIV) {
        print_form(p, "exact::div", e);
        return;
    }
    use_with_operands(p, names[e->helper], e);
    print_call_arguments(p, header_name(p, names[e->helper], false), e);
}

static void print_braces(Printer *p, const Expr *e) {
    put(p, "{");
    print_arguments(p, e, 0);
    put(p, "}");
}

static void use_arguments(Printer *p, const Expr *e) {
    GlslTypeId types[16];
    for (unsigned i = 0; i < e->operands.count; i++) {
        const Type *type = operand(e, i)->type;
        types[i] = is_scalar(type) ? glsl_type_id(e->type->scalar, 1, 1) : type->id;
    }
    use_constructor(p, e->type, types, e->operands.count);
}

static const Symbol *converted_variable(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && e->operands.count == 1 ? root_variable(operand(e, 0))
                                                               : NULL;
}

/* g++ tries `(vec2(float(n), float(n)))` as a type, and refuses the repeated parameter. */
static bool looks_like_parameters(const Expr *e) {
    for (unsigned i = 1; e->type->kind == TYPE_NUMERIC && i < e->operands.count; i++)
        for (unsigned k = 0; k < i && converted_variable(operand(e, i)); k++)
            if (converted_variable(operand(e, k)) == converted_variable(operand(e, i)))
                return true;
    return false;
}

static void print_constructor(Printer *p, const Expr *e) {
    if (!e->operands.count && is_scalar(e->type)) {
        print_value(p, e->type, &(GlslValue){.f = 0}, true);
    } else if (!e->operands.count || e->type->kind > TYPE_NUMERIC || looks_like_parameters(e)) {
        put(p, type_text(p, e->type));
        print_braces(p, e);
    } else {
        print_call_arguments(p, type_text(p, e->type), e);
    }
    if (p->uses && e->operands.count && e->type->kind == TYPE_NUMERIC && !is_scalar(e->type))
        use_arguments(p, e);
}

/* A value that the translator worked out shows where it came from. */
static void print_computed(Printer *p, const Expr *e, bool typed) {
    print_value(p, e->type, e->value, typed);
    if (!e->replaces || !e->span.first || e->replaces->kind == EXPR_LITERAL)
        return;
    Buffer text = {.cx = p->cx};
    for (const Token *token = e->span.first; token <= e->span.last && text.size < 80; token++) {
        buffer_put(&text, token->after_space && text.size ? " " : "");
        buffer_put(&text, token->text->text);
    }
    if (text.size < 80 && fits_block_comment(text.bytes, text.size))
        put_format(p, " /* %s */", buffer_text(&text));
}

static void print_bare(Printer *p, const Expr *e) {
    switch (e->kind) {
    case EXPR_LITERAL: print_literal(p, e); break;
    case EXPR_STRING: put_format(p, "\"%s\"", e->string); break;
    case EXPR_NAME: print_name(p, e->symbol); break;
    case EXPR_UNARY: print_unary(p, e); break;
    case EXPR_BINARY: print_binary(p, e); break;
    case EXPR_ASSIGN: print_assignment(p, e); break;
    case EXPR_CONDITIONAL: print_conditional(p, e); break;
    case EXPR_INDEX: print_index(p, e); break;
    case EXPR_SWIZZLE:
    case EXPR_SWIZZLE_STORE: print_swizzle(p, e); break;
    case EXPR_CALL:
        note_need(p, e->call.function);
        if (function_facts(p->lowered, e->call.function)->macro &&
            !spelt(p, e->call.function)->printed)
            PUSH(p->cx, p->wanted, e->call.function);
        print_call_arguments(p, name_of(p, e->call.function), e);
        break;
    case EXPR_BUILTIN: print_builtin(p, e); break;
    case EXPR_HELPER: print_helper(p, e); break;
    case EXPR_CONSTRUCT: print_constructor(p, e); break;
    case EXPR_VALUE: print_computed(p, e, true); break;
    case EXPR_FIELD:
        print_at(p, operand(e, 0), LEVEL_POSTFIX);
        put(p, ".");
        put(p, name_of(p, operand(e, 0)->type->fields.items[e->field]));
        break;
    case EXPR_LENGTH:
        print_at(p, operand(e, 0), LEVEL_POSTFIX);
        put(p, ".length()");
        break;
    case EXPR_ERROR:
    case EXPR_LIST: break;
    }
}

static void print_at(Printer *p, const Expr *e, Level level) {
    Level own = level_of(e);
    bool bracketed = own < level || (e->parenthesised && own < LEVEL_POSTFIX);
    follow_author(p, e->span.first);
    if (bracketed)
        put(p, "(");
    p->nesting++;
    print_bare(p, e);
    p->nesting--;
    if (bracketed)
        put(p, ")");
}

void print_size(Printer *p, const Expr *size) {
    Cursor cursor = p->cursor;
    seek_unit(p, NULL);
    print_whole(p, size, LEVEL_SUM);
    p->cursor = cursor;
}

void print_expr(Printer *p, const Expr *e) {
    put(p, "");
    p->continued = true;
    print_whole(p, e, LEVEL_SEQUENCE);
}

/* C++ would read `vec2(x);` as a declaration. */
void print_statement_expr(Printer *p, const Expr *e) {
    const Expr *first = e;
    while (first->operands.count && first->kind != EXPR_CONSTRUCT &&
           (is_access(first) || first->kind == EXPR_BINARY || first->kind == EXPR_CONDITIONAL))
        first = operand(first, 0);
    bool ambiguous = first->kind == EXPR_CONSTRUCT && first->type->kind != TYPE_VOID;
    put(p, ambiguous ? "static_cast<void>(" : "");
    print_expr(p, e);
    put(p, ambiguous ? ")" : "");
}

void print_initialiser(Printer *p, const Type *type, const Expr *e) {
    p->continued = true;
    put(p, e || is_scalar(type) ? " = " : "{}");
    if (!e && is_scalar(type))
        print_value(p, type, &(GlslValue){.f = 0}, true);
    else if (e && e->kind == EXPR_CONSTRUCT && type->kind > TYPE_NUMERIC)
        print_braces(p, e);
    else if (e && e->kind == EXPR_VALUE)
        print_computed(p, e, false);
    else if (e)
        print_whole(p, e, LEVEL_ASSIGNMENT);
}
