/* Qualifiers: which may stand where, in what order, and on which types. */
#include "translator/base/limits.h"
#include "translator/check/checker.h"

#include <string.h>
#include <strings.h>

#define AT(place) (1U << (place))

/* Qualifiers of one group exclude each other. Before GLSL 4.20 the groups come in this order. */
typedef enum Group {
    GROUP_PRECISE,
    GROUP_INVARIANT,
    GROUP_LAYOUT,
    GROUP_INTERPOLATION,
    GROUP_CONST,
    GROUP_SAMPLING,
    GROUP_STORAGE,
    GROUP_PRECISION,
} Group;

static const struct {
    Group group;
    unsigned places;
    const char *unsupported;
} rules[] = {
    [QUALIFIER_CONST] = {GROUP_CONST, AT(IN_GLOBAL) | AT(IN_LOCAL) | AT(IN_PARAMETER), NULL},
    [QUALIFIER_IN] = {GROUP_STORAGE, AT(IN_GLOBAL) | AT(IN_PARAMETER) | AT(IN_BLOCK), NULL},
    [QUALIFIER_OUT] = {GROUP_STORAGE, AT(IN_GLOBAL) | AT(IN_PARAMETER), NULL},
    [QUALIFIER_INOUT] = {GROUP_STORAGE, AT(IN_PARAMETER), NULL},
    [QUALIFIER_UNIFORM] = {GROUP_STORAGE, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
    [QUALIFIER_VARYING] = {GROUP_STORAGE, AT(IN_GLOBAL), NULL},
    [QUALIFIER_ATTRIBUTE] = {.unsupported = "vertex shaders"},
    [QUALIFIER_BUFFER] = {.unsupported = "storage buffers"},
    [QUALIFIER_SHARED] = {.unsupported = "compute shaders"},
    [QUALIFIER_CENTROID] = {GROUP_SAMPLING, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
    [QUALIFIER_SAMPLE] = {GROUP_SAMPLING, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
    [QUALIFIER_PATCH] = {.unsupported = "tessellation shaders"},
    [QUALIFIER_INTERPOLATION] = {GROUP_INTERPOLATION, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
    [QUALIFIER_PRECISION] = {GROUP_PRECISION, ~0U, NULL},
    [QUALIFIER_INVARIANT] = {GROUP_INVARIANT, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
    [QUALIFIER_PRECISE] = {GROUP_PRECISE, ~0U, NULL},
    [QUALIFIER_MEMORY] = {.unsupported = "images and storage buffers"},
    [QUALIFIER_SUBROUTINE] = {.unsupported = "subroutines"},
    [QUALIFIER_LAYOUT] = {GROUP_LAYOUT, AT(IN_GLOBAL) | AT(IN_BLOCK), NULL},
};

static const char *const place_names[] = {
    [IN_GLOBAL] = "a global",           [IN_LOCAL] = "a local variable",
    [IN_PARAMETER] = "a parameter",     [IN_RESULT] = "a function's result",
    [IN_FIELD] = "a field of a struct", [IN_BLOCK] = "a member of a block"};

static bool is_one_of(const Checker *ck, const Token *word, const char *const *names) {
    for (; *names; names++)
        if ((ck->language.es ? strcmp : strcasecmp)(word->text->text, *names) == 0)
            return true;
    return false;
}

#define ONE_OF(...) is_one_of(ck, item->name, (const char *const[]){__VA_ARGS__, NULL})

static bool check_location(Checker *ck, Span span, Qualified *result, int64_t value) {
    result->location = (int)value;
    if (result->storage == STORAGE_INPUT)
        require_feature(ck, FEATURE_INPUT_LOCATIONS, span);
    if (result->storage == STORAGE_UNIFORM)
        require_feature(ck, FEATURE_UNIFORM_LOCATIONS, span);
    return true;
}

/* Returns whether the item fits the declaration. */
static bool check_layout_item(Checker *ck, const Decl *decl, DeclPlace place,
                              const LayoutItem *item, Qualified *result) {
    Span span = token_span(item->name);
    bool in_block = place == IN_BLOCK;
    bool on_block = decl->kind != DECL_VARIABLES && result->storage == STORAGE_UNIFORM;
    if (!item->value) {
        if (ONE_OF("row_major", "column_major"))
            return in_block || on_block;
        if (ONE_OF("shared", "packed", "std140"))
            return on_block;
        result->upper_left |= ONE_OF("origin_upper_left");
        result->whole_centres |= ONE_OF("pixel_center_integer");
        return ONE_OF("origin_upper_left", "pixel_center_integer", "early_fragment_tests",
                      "depth_any", "depth_greater", "depth_less", "depth_unchanged");
    }
    int64_t value = 0;
    if (!check_integer_constant(ck, item->value, "a layout value", &value))
        return true;
    if (value < 0 || value > LIMIT_LAYOUT_VALUE)
        return false;
    if (ONE_OF("location"))
        return !on_block && check_location(ck, span, result, value);
    if (ONE_OF("binding")) {
        require_feature(ck, FEATURE_BINDINGS, span);
        return result->storage == STORAGE_UNIFORM;
    }
    if (ONE_OF("offset", "align"))
        return !ck->language.es && (in_block || on_block);
    return ONE_OF("index", "component", "set") && value == 0 && !(is_strict(ck) && ck->language.es);
}

static void check_layout(Checker *ck, const Decl *decl, DeclPlace place, const Qualifier *qualifier,
                         Qualified *result) {
    FOR_EACH (item, qualifier->layout) {
        const char *name = item->name->text->text;
        if (strncmp(name, "local_size_", strlen("local_size_")) == 0)
            error_at(ck, token_span(item->name), "unsupported",
                     "compute shaders are not supported");
        else if (!check_layout_item(ck, decl, place, item, result))
            error_at(ck, token_span(item->name), "bad-layout",
                     "the layout qualifier '%s' does not fit here", name);
    }
}

static void apply(const Qualifier *qualifier, DeclPlace place, Qualified *result) {
    QualifierKind kind = qualifier->kind;
    result->constant |= kind == QUALIFIER_CONST;
    result->invariant |= kind == QUALIFIER_INVARIANT;
    if (kind == QUALIFIER_INTERPOLATION)
        result->flat = strcmp(qualifier->token->text->text, "flat") == 0;
    if (kind == QUALIFIER_PRECISION)
        result->precision = qualifier->token;
    if (rules[kind].group != GROUP_STORAGE)
        return;
    if (place == IN_PARAMETER)
        result->direction = kind == QUALIFIER_IN    ? DIRECTION_IN
                            : kind == QUALIFIER_OUT ? DIRECTION_OUT
                                                    : DIRECTION_INOUT;
    else
        result->storage = kind == QUALIFIER_UNIFORM ? STORAGE_UNIFORM
                          : kind == QUALIFIER_OUT   ? STORAGE_OUTPUT
                                                    : STORAGE_INPUT;
}

/* Returns whether the qualifier may stand here at all. */
static bool check_placement(Checker *ck, const Qualifier *qualifier, DeclPlace place,
                            unsigned *seen) {
    Span span = token_span(qualifier->token);
    const char *word = qualifier->token->text->text;
    Group group = rules[qualifier->kind].group;
    bool const_result = qualifier->kind == QUALIFIER_CONST && place == IN_RESULT && !is_strict(ck);
    if (rules[qualifier->kind].unsupported) {
        error_at(ck, span, "unsupported", "'%s' belongs to %s, which are not supported", word,
                 rules[qualifier->kind].unsupported);
        return false;
    }
    if (!(rules[qualifier->kind].places & AT(place)) && !const_result) {
        error_at(ck, span, "bad-qualifier", "'%s' cannot qualify %s", word, place_names[place]);
        return false;
    }
    if (*seen & AT(group) && group != GROUP_LAYOUT) {
        error_at(ck, span, "bad-qualifier", "'%s' conflicts with a qualifier before it", word);
        return false;
    }
    if (*seen >= AT(group))
        require_feature(ck, FEATURE_FREE_QUALIFIER_ORDER, span);
    if (place == IN_GLOBAL && (qualifier->kind == QUALIFIER_IN || qualifier->kind == QUALIFIER_OUT))
        require_feature(ck, FEATURE_IN_OUT_VARIABLES, span);
    *seen |= AT(group);
    return true;
}

static void check_combination(Checker *ck, Span span, DeclPlace place, const Qualified *result,
                              unsigned seen) {
    bool interface = result->storage >= STORAGE_UNIFORM;
    if (result->constant && (interface || result->direction != DIRECTION_IN))
        error_at(ck, span, "bad-qualifier", "'const' conflicts with the storage qualifier");
    if (place != IN_GLOBAL)
        return;
    if (seen & (AT(GROUP_INTERPOLATION) | AT(GROUP_SAMPLING)) && result->storage != STORAGE_INPUT)
        error_at(ck, span, "bad-qualifier", "only an input can say how it is interpolated");
    if (seen & AT(GROUP_LAYOUT) && !interface)
        error_at(ck, span, "bad-qualifier", "a layout needs 'in', 'out' or 'uniform'");
    bool input_may_be_invariant = !is_strict(ck) || !language_since(ck->language, 300, NEVER);
    if (result->invariant && result->storage != STORAGE_OUTPUT &&
        !(result->storage == STORAGE_INPUT && input_may_be_invariant))
        error_at(ck, span, "bad-qualifier", "this variable cannot be invariant");
}

Qualified check_qualifiers(Checker *ck, const Decl *decl, DeclPlace place) {
    Qualified result = {.location = -1,
                        .storage = place == IN_GLOBAL      ? STORAGE_GLOBAL
                                   : place == IN_PARAMETER ? STORAGE_PARAMETER
                                                           : STORAGE_LOCAL};
    unsigned seen = 0;
    FOR_EACH (qualifier, decl->qualifiers)
        if (check_placement(ck, qualifier, place, &seen))
            apply(qualifier, place, &result);
    FOR_EACH (qualifier, decl->qualifiers)
        check_layout(ck, decl, place, qualifier, &result);
    if (seen && !(decl->kind == DECL_QUALIFIERS && decl->declarators.count))
        check_combination(ck, token_span(decl->span.first), place, &result, seen);
    return result;
}

static bool takes_precision(const Type *type) {
    return type->kind == TYPE_SAMPLER ||
           (type->kind == TYPE_NUMERIC && type->scalar != SCALAR_BOOL);
}

/* The samplers have fewer than 64 ids, in one run. */
static uint64_t sampler_bit(const Type *type) {
    return UINT64_C(1) << type->id % 64;
}

static bool has_default_precision(const Checker *ck, const Type *type) {
    if (type->kind != TYPE_SAMPLER)
        return !is_floating(type) || ck->at.float_has_precision;
    return ck->at.samplers_with_precision & sampler_bit(type) || ck->language.version < 300 ||
           strcmp(type->name, "sampler2D") == 0 || strcmp(type->name, "samplerCube") == 0;
}

static void give_default_precision(Checker *ck, const Type *type) {
    if (type->kind == TYPE_SAMPLER)
        ck->at.samplers_with_precision |= sampler_bit(type);
    ck->at.float_has_precision |= is_floating(type);
}

static const char *input_fault(const Checker *ck, const Qualified *qualified, const Type *type) {
    const Type *base = type_base(type);
    if (type->has_sampler || type_has_scalar(type, SCALAR_BOOL))
        return "";
    if (!is_strict(ck))
        return NULL;
    if (base->kind == TYPE_STRUCT && !language_since(ck->language, 300, 150))
        return "";
    if (ck->language.es && type->nesting > 1)
        return "";
    bool whole = type_has_scalar(type, SCALAR_INT) || type_has_scalar(type, SCALAR_UINT) ||
                 type_has_scalar(type, SCALAR_DOUBLE);
    return whole && !qualified->flat ? " unless it is flat" : NULL;
}

void check_qualified_type(Checker *ck, Span span, const Qualified *qualified, const Type *type) {
    const Type *base = type_base(type);
    if (base->kind == TYPE_ERROR)
        return;
    if (qualified->precision && !takes_precision(base) && is_strict(ck))
        error_at(ck, token_span(qualified->precision), "bad-qualifier", "'%s' takes no precision",
                 base->name);
    if (is_strict(ck) && ck->language.es && !qualified->precision &&
        !has_default_precision(ck, base)) {
        error_at(ck, span, "no-precision",
                 "'%s' has no default precision; add 'precision highp %s;'", base->name,
                 is_floating(base) ? "float" : base->name);
        give_default_precision(ck, base);
    }
    const char *fault =
        qualified->storage == STORAGE_INPUT ? input_fault(ck, qualified, type) : NULL;
    if (fault)
        error_at(ck, span, "bad-interface", "an input cannot be of type '%s'%s", type->name, fault);
    if (qualified->storage == STORAGE_OUTPUT &&
        (!(is_scalar(base) || is_vector(base)) || type->nesting > 1 ||
         base->scalar == SCALAR_BOOL || base->scalar == SCALAR_DOUBLE))
        error_at(ck, span, "bad-interface", "an output cannot be of type '%s'", type->name);
}

void check_member_qualifiers(Checker *ck, const Decl *member, Storage block_storage) {
    FOR_EACH (qualifier, member->qualifiers) {
        Group group = rules[qualifier->kind].group;
        bool for_inputs = qualifier->kind == QUALIFIER_IN || group == GROUP_INVARIANT ||
                          group == GROUP_INTERPOLATION || group == GROUP_SAMPLING;
        if (block_storage == STORAGE_UNIFORM ? for_inputs : qualifier->kind == QUALIFIER_UNIFORM)
            error_at(ck, token_span(qualifier->token), "bad-qualifier",
                     "'%s' does not fit a member of this kind of block",
                     qualifier->token->text->text);
    }
}

void check_precision_statement(Checker *ck, Decl *decl) {
    const Type *type = check_type_spec(ck, &decl->type);
    if (is_scalar_of(type, SCALAR_FLOAT) || type->kind == TYPE_SAMPLER)
        give_default_precision(ck, type);
    else if (!is_scalar_of(type, SCALAR_INT) && is_strict(ck) && type->kind != TYPE_ERROR)
        error_at(ck, decl->type.span, "bad-qualifier",
                 "a default precision is for float, int or a sampler, not '%s'", type->name);
}

void check_qualifier_statement(Checker *ck, const Decl *decl) {
    Qualified qualified = check_qualifiers(ck, decl, ck->at.function ? IN_LOCAL : IN_GLOBAL);
    FOR_EACH (declarator, decl->declarators) {
        const Symbol *symbol = lookup(ck, declarator->name->text);
        Span span = token_span(declarator->name);
        if (!symbol || symbol->kind != SYMBOL_VARIABLE)
            report_undeclared(ck, declarator->name, "variable");
        else if (qualified.storage > STORAGE_GLOBAL || qualified.constant || qualified.precision)
            error_at(ck, span, "bad-declaration", "the declaration of '%s' has no type",
                     symbol->name->text);
        else if (qualified.invariant && is_strict(ck) && symbol->storage < STORAGE_INPUT)
            error_at(ck, span, "bad-qualifier", "this variable cannot be invariant");
    }
}
