/* Finds the uses of macros that a call could stand for. */
#include "translator/lower/macros.h"

enum { ANY_PART = -1 };

/* 0 for the macro's own, an argument's number from 1, or ANY_PART for neither. */
static int part_of(const Token *token, const Expansion *call) {
    for (const MacroPart *part = token->part; part; part = part->inner)
        if (part->call == call)
            return (int)part->argument;
    return ANY_PART;
}

static bool belongs(const Token *token, const Expansion *call, int argument) {
    int part = part_of(token, call);
    return part != ANY_PART && (argument == ANY_PART || part == argument);
}

/* Whether the span, without others' brackets around it, is all of the call or of one argument. */
static bool is_exactly(Span *span, const Expansion *call, int argument) {
    while (span->first < span->last && is_sign(span->first, '(') && is_sign(span->last, ')') &&
           !belongs(span->first, call, argument))
        *span = (Span){span->first + 1, span->last - 1};
    if (belongs(span->first - 1, call, argument) || belongs(span->last + 1, call, argument))
        return false;
    for (const Token *token = span->last; token >= span->first; token--)
        if (!belongs(token, call, argument))
            return false;
    return true;
}

static const Token *first_inside_brackets(Span span) {
    while (span.first < span.last && is_sign(span.first, '('))
        span.first++;
    return span.first;
}

static bool has_effect(const Lowerer *lw, const Expr *e) {
    for (unsigned i = 0; may_store(e) && i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            return true;
    if (e->kind == EXPR_CALL)
        return function_facts(lw->out, e->call.function)->writes.count > 0;
    return e->kind == EXPR_HELPER &&
           (stores_through_helper(e) || e->type->kind == TYPE_VOID || e->helper == HELPER_PRINTF);
}

static bool can_be_passed(const Type *type) {
    return type->kind > TYPE_VOID && !type->has_array && !(type->symbol && type->symbol->owner);
}

typedef struct Match {
    Lowerer *lw;
    MacroUse *use;
    const Token *next;  /* arguments must come in the order of the text */
    size_t tokens_left; /* of arguments, and not yet met as whole expressions */
    bool sound;
} Match;

typedef struct ArgumentCheck {
    Match *match;
    bool conditional;
} ArgumentCheck;

/* A call works its arguments out first, once, and whether or not the body comes to them. */
static void check_argument(void *data, Expr *e) {
    const ArgumentCheck *check = data;
    bool costly =
        e->kind == EXPR_CALL || (e->kind == EXPR_BUILTIN && e->builtin.overload->derivative);
    check->match->sound &= !has_effect(check->match->lw, e) && !(costly && check->conditional);
}

/* C++ converts the 1 in vec3(1, 0, 0) itself, but as an argument it would choose the overload. */
static Expr *as_its_parent_takes_it(const Lowerer *lw, Expr *e, const Expr *parent) {
    if (!parent || parent->kind != EXPR_CONSTRUCT || is_scalar(parent->type) ||
        !is_floating(parent->type) || !is_scalar_of(e->type, SCALAR_INT) || !e->value)
        return e;
    Expr *converted = expr_convert(lw->cx, e, type_scalar(lw->types, parent->type->scalar));
    *converted = *expr_value(lw->cx, converted->type, converted->value);
    converted->span = e->span;
    return converted;
}

static bool take_argument(Match *match, Expr **place, const Expr *parent, bool conditional) {
    MacroUse *use = match->use;
    Span span = (*place)->span;
    int number = span.first ? part_of(first_inside_brackets(span), use->call) : 0;
    if (number <= 0 || !is_exactly(&span, use->call, number))
        return false;
    Expr *e = as_its_parent_takes_it(match->lw, *place, parent),
         **first = &use->arguments[number - 1];
    *first = *first ? *first : e;
    match->sound &=
        parent && span.first >= match->next && e->type == (*first)->type && can_be_passed(e->type);
    walk_expr(e, check_argument, &(ArgumentCheck){match, conditional});
    match->next = span.last + 1;
    match->tokens_left -= (size_t)(span.last + 1 - span.first);
    PUSH(match->lw->cx, use->holes, (Hole){place, (unsigned)number - 1});
    buffer_put_char(&use->shape, '$');
    buffer_append(&use->shape, (const char *)&number, sizeof number);
    return true;
}

static void add_to_shape(const Lowerer *lw, Buffer *shape, const Expr *e) {
    const ExprFacts *facts = expr_facts(lw->out, e);
    uintptr_t words[] = {
        e->kind, (uintptr_t)e->type, e->operands.count, (uintptr_t)named_symbol(e), 0, 0};
    if (e->kind == EXPR_BUILTIN)
        words[4] = (uintptr_t)e->builtin.overload,
        words[5] = facts->reach << 2 | facts->exact << 1 | facts->constant;
    else if (e->kind == EXPR_UNARY || e->kind == EXPR_BINARY)
        words[4] = e->op;
    else if (e->kind == EXPR_HELPER)
        words[4] = e->helper;
    else if (e->kind == EXPR_FIELD)
        words[4] = e->field;
    else if (e->kind == EXPR_SWIZZLE)
        memcpy(&words[4], e->swizzle.components, e->swizzle.count);
    buffer_append(shape, (const char *)words, sizeof words);
    for (uint64_t i = 0;
         (e->kind == EXPR_LITERAL || e->kind == EXPR_VALUE) && i < e->type->components; i++) {
        double value = value_convert(e->value[i], e->type->scalar, SCALAR_DOUBLE).f;
        buffer_append(shape, (const char *)&value, sizeof value);
    }
}

static void match_body(Match *match, Expr **place, const Expr *parent, bool conditional) {
    Expr *e = *place;
    if (!match->sound || take_argument(match, place, parent, conditional))
        return;
    const Symbol *type = type_base(e->type)->symbol;
    match->sound = !has_effect(match->lw, e) && !(e->kind == EXPR_NAME && e->symbol->owner) &&
                   !(type && type->owner) && !(e->kind == EXPR_VALUE && is_aggregate(e->type));
    add_to_shape(match->lw, &match->use->shape, e);
    for (unsigned i = 0; i < e->operands.count; i++)
        match_body(match, &e->operands.items[i], e, conditional || (i > 0 && is_branching(e)));
}

static bool match_call(Lowerer *lw, Expr *e, const Expansion *call, MacroUse *use) {
    Span span = e->span;
    if (macro_constant(lw->out, call->macro) || !is_exactly(&span, call, ANY_PART))
        return false;
    unsigned count = call->macro->parameters.count;
    *use = (MacroUse){
        .call = call, .arguments = NEW_ARRAY(lw->cx, Expr *, count), .shape = {.cx = lw->cx}};
    Match match = {lw, use, span.first, 0, true};
    for (const Token *token = span.first; token <= span.last; token++)
        match.tokens_left += part_of(token, call) > 0;
    match_body(&match, &e, NULL, false);
    for (unsigned i = 0; i < count; i++)
        match.sound &= use->arguments[i] != NULL;
    return match.sound && !match.tokens_left;
}

bool find_macro_use(Lowerer *lw, Expr *e, const Expansion *within, MacroUse *use) {
    bool is_conversion = e->kind == EXPR_CONSTRUCT && !e->token;
    if (!e->span.first || !e->operands.count || is_conversion || !can_be_passed(e->type))
        return false;
    const MacroPart *parts = first_inside_brackets(e->span)->part;
    /* Of the calls that gave just this, the outermost was begun first. */
    for (const Expansion *tried = within;;) {
        const Expansion *next = NULL;
        for (const MacroPart *part = parts; part; part = part->inner)
            if ((!tried || part->call->id > tried->id) && (!next || part->call->id < next->id))
                next = part->call;
        if (!next || match_call(lw, e, next, use))
            return next != NULL;
        tried = next;
    }
}
