/* From a type as written to a Type: names, array sizes and struct definitions. */
#include "translator/base/limits.h"
#include "translator/check/checker.h"
#include "translator/check/constants.h"

#include <string.h>

bool check_integer_constant(Checker *ck, Expr *e, const char *what, int64_t *value) {
    if (!e->type)
        check_expr(ck, e);
    if (failed(e))
        return false;
    if (!e->value || !is_scalar(e->type) || !is_integer(e->type)) {
        error_at(ck, e->span, "not-constant", "%s must be a constant integer expression", what);
        return false;
    }
    *value = value_integer(*e->value, e->type->scalar);
    return true;
}

const Type *check_type_limits(Checker *ck, const Type *type, Span span) {
    if (type->components > LIMIT_TYPE_COMPONENTS)
        error_at(ck, span, "too-large", "'%s' holds more than %d values", type->name,
                 LIMIT_TYPE_COMPONENTS);
    else if (type->nesting > LIMIT_TYPE_NESTING)
        error_at(ck, span, "too-deep", "arrays and structs nest more than %d deep",
                 LIMIT_TYPE_NESTING);
    else
        return type;
    return &ck->types->error;
}

const Type *apply_array_sizes(Checker *ck, const Type *element, ExprList sizes, Span span) {
    const Type *type = element;
    for (unsigned i = sizes.count; i-- > 0 && type->kind != TYPE_ERROR;) {
        Expr *size = sizes.items[i];
        int64_t length = 0;
        if (size && !check_integer_constant(ck, size, "an array's size", &length))
            return &ck->types->error;
        if (size && length <= 0) {
            error_at(ck, size->span, "bad-array-size", "an array's size must be above zero");
            return &ck->types->error;
        }
        if (type->kind == TYPE_VOID) {
            error_at(ck, span, "void-value", "an array cannot hold 'void'");
            return &ck->types->error;
        }
        if (size)
            PUSH(ck->cx, ck->shader->sizes, size);
        if (type->kind == TYPE_ARRAY)
            require_feature(ck, FEATURE_ARRAYS_OF_ARRAYS, span);
        type = check_type_limits(ck, type_array(ck->types, type, (uint32_t)length), span);
    }
    return type;
}

const Expr *written_size(const Decl *decl, const Declarator *declarator) {
    ExprList sizes = declarator->sizes.count ? declarator->sizes : decl->type.sizes;
    return declarator->sizes.count + decl->type.sizes.count == 1 ? sizes.items[0] : NULL;
}

static bool has_field(const Type *type, const Name *name) {
    FOR_EACH (field, type->fields)
        if ((*field)->name == name)
            return true;
    return false;
}

static void check_field(Checker *ck, Type *owner, Declarator *declarator, const Type *base,
                        const Qualified *qualified) {
    Span span = token_span(declarator->name);
    const char *name = declarator->name->text->text;
    const Type *type = apply_array_sizes(ck, base, declarator->sizes, span);
    if (type->kind == TYPE_VOID || type_is_unsized(type)) {
        error_at(ck, span, "bad-field", "'%s' cannot be of type '%s'", name, type->name);
        type = &ck->types->error;
    }
    if (declarator->initialiser)
        error_at(ck, span, "bad-field", "the field '%s' cannot have an initialiser", name);
    if (owner->fields.count == LIMIT_FIELDS)
        report_fatal(ck->cx, declarator->name->at, "too-large", "a struct has more than %d fields",
                     LIMIT_FIELDS);
    if (has_field(owner, declarator->name->text))
        error_at(ck, span, "redeclared", "there is already a field named '%s'", name);
    check_qualified_type(ck, span, qualified, type);
    declarator->symbol = symbol_new(ck, SYMBOL_FIELD, declarator->name, type);
    type_add_field(ck->cx, owner, declarator->symbol);
}

static bool may_nest_structs(const Checker *ck, DeclPlace place) {
    return !is_strict(ck) || (place == IN_FIELD && !ck->language.es && ck->language.version < 120);
}

const Type *check_struct(Checker *ck, StructSpec *spec, DeclPlace place) {
    Type *type = NEW(ck->cx, Type);
    type->kind = TYPE_STRUCT;
    type->name = spec->name ? spec->name->text->text : "(unnamed struct)";
    FOR_EACH (each, spec->members) {
        Decl *member = *each;
        if (member->type.definition && !may_nest_structs(ck, place))
            error_at(ck, member->type.span, "bad-field", "a struct cannot be defined here");
        if (!member->declarators.count)
            error_at(ck, member->span, "bad-field", "a field needs a name");
        Qualified qualified = check_qualifiers(ck, member, place);
        const Type *base = check_type_spec(ck, &member->type);
        FOR_EACH (declarator, member->declarators) {
            check_field(ck, type, declarator, base, &qualified);
            declarator->symbol->size = written_size(member, declarator);
        }
    }
    if (!spec->members.count)
        error_at(ck, spec->span, "bad-field", "a struct or block needs at least one field");
    type->symbol = symbol_new(ck, SYMBOL_TYPE, spec->name, NULL);
    type->symbol->definition = spec;
    spec->type = type->symbol->type = check_type_limits(ck, type, spec->span);
    if (spec->name && place != IN_BLOCK)
        declare(ck, type->symbol);
    return spec->type;
}

static const char *unsupported_family(const char *name) {
    const char *stem = name + (name[0] == 'u' || (name[0] == 'i' && name[1] != 'm'));
    if (strncmp(stem, "image", strlen("image")) == 0)
        return "images";
    if (strcmp(name, "atomic_uint") == 0)
        return "atomic counters";
    if (strncmp(stem, "sampler2DMS", strlen("sampler2DMS")) == 0)
        return "multisample textures";
    return strcmp(stem, "samplerBuffer") == 0 ? "buffer textures" : NULL;
}

static const Type *named_type(Checker *ck, const Token *name) {
    Symbol *symbol = lookup(ck, name->text);
    const char *text = name->text->text;
    if (symbol && (symbol->kind == SYMBOL_TYPE || symbol->type->kind == TYPE_ERROR))
        return symbol->type;
    if (symbol)
        error_at(ck, token_span(name), "not-a-type", "'%s' is not a type; is a ';' missing?", text);
    else if (unsupported_family(text))
        error_at(ck, token_span(name), "unsupported", "'%s': %s are not supported", text,
                 unsupported_family(text));
    else
        report_undeclared(ck, name, "type");
    return &ck->types->error;
}

const Type *check_type_spec(Checker *ck, TypeSpec *spec) {
    const Type *type = spec->definition ? check_struct(ck, spec->definition, IN_FIELD)
                                        : named_type(ck, spec->name);
    if (spec->sizes.count)
        require_feature(ck, FEATURE_ARRAY_VALUES, spec->span);
    return apply_array_sizes(ck, type, spec->sizes, spec->span);
}
