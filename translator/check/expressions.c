/* Names, literals, and the parts of values: indices, fields and swizzles. */
#include "translator/check/checker.h"
#include "translator/check/constants.h"

#include <string.h>

static void check_name(Checker *ck, Expr *e) {
    Symbol *symbol = lookup(ck, e->token->text);
    if (!symbol) {
        report_undeclared(ck, e->token, "name");
    } else if (symbol->kind != SYMBOL_VARIABLE) {
        reject(ck, e, "not-a-value", "'%s' is a %s, not a value", symbol->name->text,
               symbol->kind == SYMBOL_TYPE ? "type" : "function");
    } else {
        e->symbol = symbol;
        e->type = symbol->type;
        e->value = symbol->value;
    }
}

static bool is_sized_by_use(const Expr *e) {
    return e->kind == EXPR_NAME && e->symbol && e->symbol->sized_by_use;
}

static void reject_unsized(Checker *ck, Expr *array) {
    reject(ck, array, "bad-array-size", "'%s' has no size, so it can only take constant indices",
           array->symbol->name->text);
}

static void grow_to_index(Checker *ck, Expr *array, const Expr *index) {
    if (!index->value) {
        reject_unsized(ck, array);
        return;
    }
    int64_t at = value_integer(*index->value, index->type->scalar);
    if (at >= array->type->length && at < UINT32_MAX)
        array->type = array->symbol->type = check_type_limits(
            ck, type_array(ck->types, array->type->element, (uint32_t)at + 1), index->span);
}

static void check_dynamic_index(Checker *ck, Expr *e) {
    Expr *whole = operand(e, 0);
    Symbol *variable = root_variable(whole);
    if (!variable)
        return;
    variable->indexed = true;
    if (whole->kind == EXPR_NAME)
        variable->elements_named = type_index_count(whole->type);
    bool opaque = e->type->has_sampler || (variable->block_instance && whole->kind == EXPR_NAME);
    if (opaque && language_since(ck->language, 300, 130))
        require_feature(ck, FEATURE_DYNAMIC_SAMPLER_INDEX, operand(e, 1)->span);
    if (variable->storage == STORAGE_OUTPUT && whole->type->kind == TYPE_ARRAY && is_strict(ck) &&
        language_since(ck->language, 300, NEVER))
        error_at(ck, operand(e, 1)->span, "not-constant", "an output's index must be constant");
}

static void check_index(Checker *ck, Expr *e) {
    Expr *whole = operand(e, 0), *index = operand(e, 1);
    const Type *part = type_indexed(ck->types, whole->type);
    if (!part) {
        reject(ck, e, "bad-index", "'%s' cannot be indexed", whole->type->name);
        return;
    }
    if (!is_scalar(index->type) || !is_integer(index->type)) {
        reject(ck, index, "bad-index", "an index must be 'int' or 'uint', not '%s'",
               index->type->name);
        return;
    }
    if (is_sized_by_use(whole))
        grow_to_index(ck, whole, index);
    if (failed(whole))
        return;
    e->type = part;
    if (!index->value) {
        check_dynamic_index(ck, e);
        return;
    }
    int64_t at = value_integer(*index->value, index->type->scalar);
    if (at < 0 || at >= type_index_count(whole->type))
        error_at(ck, index->span, "bad-index", "the index %lld is outside '%s'", (long long)at,
                 whole->type->name);
    else if (whole->kind == EXPR_NAME && whole->symbol->elements_named <= at)
        whole->symbol->elements_named = (uint32_t)at + 1;
}

static void check_swizzle(Checker *ck, Expr *e) {
    static const char letters[] = "xyzwrgbastpq";
    const Type *type = operand(e, 0)->type;
    const Name *name = e->token->text;
    if (name->length > 4 || strspn(name->text, letters) < name->length) {
        reject(ck, e, "bad-swizzle", "'%s' has no field '%s'", type->name, name->text);
        return;
    }
    e->kind = EXPR_SWIZZLE;
    e->swizzle.count = (uint8_t)name->length;
    e->swizzle.letters = (uint8_t)((strchr(letters, name->text[0]) - letters) / 4);
    for (unsigned i = 0; i < name->length; i++) {
        unsigned at = (unsigned)(strchr(letters, name->text[i]) - letters);
        e->swizzle.components[i] = at % 4;
        if (at / 4 != e->swizzle.letters) {
            reject(ck, e, "bad-swizzle", "'%s' mixes letters of xyzw, rgba and stpq", name->text);
            return;
        }
        if (at % 4 >= type->rows) {
            reject(ck, e, "bad-swizzle", "'%s' has no component '%c'", type->name, name->text[i]);
            return;
        }
    }
    if (is_scalar(type))
        require_feature(ck, FEATURE_SCALAR_SWIZZLES, e->span);
    e->type = type_numeric(ck->types, type->scalar, name->length, 1);
}

static void check_field(Checker *ck, Expr *e) {
    const Type *type = operand(e, 0)->type;
    if (is_scalar(type) || is_vector(type)) {
        check_swizzle(ck, e);
        return;
    }
    for (unsigned i = 0; i < type->fields.count; i++)
        if (type->fields.items[i]->name == e->token->text) {
            e->field = i;
            e->type = type->fields.items[i]->type;
            return;
        }
    Spelling spelling = {.written = e->token->text->text};
    FOR_EACH (field, type->fields)
        spelling_consider(&spelling, (*field)->name->text);
    reject(ck, e, "no-such-field", "'%s' has no field '%s'%s", type->name, e->token->text->text,
           did_you_mean(ck, &spelling));
}

static void check_length(Checker *ck, Expr *e) {
    const Type *type = operand(e, 0)->type;
    if (!type_indexed(ck->types, type)) {
        reject(ck, e, "no-such-field", "'%s' has no length()", type->name);
        return;
    }
    require_feature(ck, type->kind == TYPE_ARRAY ? FEATURE_ARRAY_VALUES : FEATURE_VECTOR_LENGTH,
                    e->span);
    const Expr *length = expr_integer(ck->types, (int32_t)type_index_count(type));
    e->type = length->type;
    e->value = length->value;
}

static bool check_operands(Checker *ck, Expr *e) {
    bool sound = true;
    FOR_EACH (each, e->operands) {
        check_expr(ck, *each);
        if (is_sized_by_use(*each) && !(e->kind == EXPR_INDEX && each == e->operands.items))
            reject_unsized(ck, *each);
        sound &= !failed(*each);
    }
    return sound;
}

void check_expr(Checker *ck, Expr *e) {
    e->type = &ck->types->error;
    if (e->kind == EXPR_CALL && strcmp(e->token->text->text, "debugPrintfEXT") == 0 &&
        !declared_as(ck, e->token->text)) {
        check_debug_printf(ck, e);
        return;
    }
    if (!check_operands(ck, e))
        return;
    switch (e->kind) {
    case EXPR_LITERAL:
        e->type = type_scalar(ck->types, (GlslScalar)e->literal.scalar);
        /* Others share the value, and may outlive this node as a literal. */
        e->value = memcpy(NEW(ck->cx, GlslValue), &e->literal.value, sizeof(GlslValue));
        return;
    case EXPR_STRING: reject(ck, e, "not-a-value", "only debugPrintfEXT takes a string"); return;
    case EXPR_LIST: reject(ck, e, "not-a-value", "a braced list can only initialise"); return;
    case EXPR_NAME: check_name(ck, e); return;
    case EXPR_LENGTH: check_length(ck, e); return;
    case EXPR_UNARY: check_unary(ck, e); break;
    case EXPR_BINARY: check_binary(ck, e); break;
    case EXPR_ASSIGN: check_assignment(ck, e); return;
    case EXPR_CONDITIONAL: check_conditional(ck, e); break;
    case EXPR_INDEX: check_index(ck, e); break;
    case EXPR_FIELD: check_field(ck, e); break;
    case EXPR_CALL: check_call(ck, e); break;
    case EXPR_ERROR:
    case EXPR_SWIZZLE:
    case EXPR_CONSTRUCT:
    case EXPR_BUILTIN:
    case EXPR_HELPER:
    case EXPR_SWIZZLE_STORE:
    case EXPR_VALUE: return;
    }
    fold(ck->cx, e);
}

void check_condition(Checker *ck, Expr *e) {
    check_expr(ck, e);
    if (!failed(e) && !is_scalar_of(e->type, SCALAR_BOOL))
        error_at(ck, e->span, "type-mismatch", "a condition must be 'bool', not '%s'",
                 e->type->name);
}

static bool repeats_component(const Expr *swizzle) {
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->swizzle.count; i++)
        seen |= 1U << swizzle->swizzle.components[i];
    return __builtin_popcount(seen) < swizzle->swizzle.count;
}

static const char *store_fault(const Checker *ck, const Expr *e) {
    for (; is_access(e); e = operand(e, 0))
        if (e->kind == EXPR_SWIZZLE && repeats_component(e))
            return "a swizzle that repeats a component";
    if (e->kind != EXPR_NAME)
        return "a value that is no variable";
    const Symbol *variable = e->symbol;
    const char *what = NULL;
    if (variable->constant)
        what = "constant";
    else if (variable->storage == STORAGE_UNIFORM)
        what = "uniform";
    else if (variable->storage == STORAGE_INPUT && ck->at.unit != UNIT_ENTRY)
        what = "input";
    return what ? format_text(ck->cx, "the %s '%s'", what, variable->name->text) : NULL;
}

bool check_store_target(Checker *ck, Expr *e, const char *role) {
    const char *fault = e->type->has_sampler ? "a sampler" : store_fault(ck, e);
    if (fault)
        error_at(ck, e->span, "not-assignable", "%s cannot be %s", fault, role);
    else
        root_variable(e)->stores++;
    return !fault;
}
