/* Declarations of variables and blocks. */
#include "translator/check/checker.h"

#include <string.h>

/* Closes the open dimensions of `declared` with those of the initialiser's type. */
static const Type *complete_type(Checker *ck, const Type *declared, const Type *given) {
    if (declared->kind != TYPE_ARRAY || given->kind != TYPE_ARRAY)
        return declared;
    return type_array(ck->types, complete_type(ck, declared->element, given->element),
                      declared->length ? declared->length : given->length);
}

static void check_initialiser_expr(Checker *ck, Declarator *declarator, const Type *type) {
    ck->at.initialising = declarator;
    ck->at.initialiser_names_itself = false;
    if (declarator->initialiser->kind == EXPR_LIST)
        check_initialiser_list(ck, declarator->initialiser, type);
    else
        check_expr(ck, declarator->initialiser);
    ck->at.initialising = NULL;
}

static void check_initialiser(Checker *ck, Declarator *declarator, Symbol *variable) {
    check_initialiser_expr(ck, declarator, variable->type);
    variable->clashes = ck->at.initialiser_names_itself;
    const Expr *given = declarator->initialiser;
    const Type *type = variable->type = complete_type(ck, variable->type, given->type);
    if (failed(given) && (variable->constant || type_is_unsized(type)))
        variable->type = &ck->types->error;
    if (failed(given) || type->kind == TYPE_ERROR)
        return;
    if (!convert(ck, &declarator->initialiser, type)) {
        error_at(ck, given->span, "type-mismatch", "cannot initialise '%s' of type '%s' with '%s'",
                 variable->name->text, type->name, given->type->name);
        variable->type = &ck->types->error;
        return;
    }
    given = variable->initialiser = declarator->initialiser;
    if (variable->constant)
        variable->value = given->value;
    if (type->has_array)
        require_feature(ck, FEATURE_ARRAY_VALUES, given->span);
    if (variable->storage >= STORAGE_INPUT)
        error_at(ck, given->span, "bad-initialiser", "an input or output cannot be initialised");
    if (variable->storage == STORAGE_UNIFORM)
        require_feature(ck, FEATURE_UNIFORM_INITIALISERS, given->span);
    if (given->value)
        return;
    if (variable->storage == STORAGE_UNIFORM ||
        (variable->constant && variable->storage == STORAGE_GLOBAL && is_strict(ck)))
        error_at(ck, given->span, "not-constant", "the initialiser of '%s' must be constant",
                 variable->name->text);
    else if (variable->constant)
        require_feature(ck, FEATURE_RUN_TIME_CONST, given->span);
    else if (variable->storage == STORAGE_GLOBAL)
        require_feature(ck, FEATURE_RUN_TIME_GLOBALS, given->span);
}

static const char *variable_fault(const Symbol *variable, const Declarator *declarator) {
    if (variable->type->kind == TYPE_VOID)
        return "cannot be of type 'void'";
    if (type_is_unsized(variable->type))
        return "needs a size or an initialiser";
    if (variable->constant && !declarator->initialiser)
        return "is const, and so needs an initialiser";
    if (variable->type->has_sampler && variable->storage != STORAGE_UNIFORM)
        return "holds a sampler, and so must be a uniform or a parameter";
    return NULL;
}

static void add_variable(Checker *ck, Symbol *variable) {
    declare(ck, variable);
    if (!ck->at.function)
        PUSH(ck->cx, ck->shader->globals, variable);
}

/* The host's variable that this declaration only repeats, if there is one. */
static Symbol *repeated_variable(Checker *ck, const Declarator *declarator,
                                 const Qualified *qualified, const Type *type) {
    if (ck->at.unit != UNIT_AUTHOR || qualified->storage < STORAGE_GLOBAL ||
        declarator->initialiser)
        return NULL;
    Symbol *known = lookup(ck, declarator->name->text);
    if (!known || !known->from_host || known->kind != SYMBOL_VARIABLE)
        return NULL;
    if (strncmp(known->name->text, "gl_", 3) == 0)
        return type_base(known->type) == type_base(type) && !(is_strict(ck) && ck->language.es)
                   ? known
                   : NULL;
    return known->type == type && known->storage == qualified->storage &&
                   known->storage != STORAGE_GLOBAL
               ? known
               : NULL;
}

/* Desktop GLSL lets an array go without a size, until its indices or a second declaration give one.
 */
static bool may_be_sized_by_use(const Checker *ck, const Declarator *declarator, const Type *type) {
    return !(ck->language.es && (ck->language.declared || is_strict(ck))) &&
           !declarator->initialiser && type->kind == TYPE_ARRAY && !type->length &&
           !type_is_unsized(type->element);
}

/* Returns the earlier array, if this declaration gives it its size. */
static Symbol *size_earlier_array(Checker *ck, const Declarator *declarator, Storage storage,
                                  const Type *type) {
    Symbol *known = declared_as(ck, declarator->name->text);
    if (!known || !known->sized_by_use || known->depth != ck->at.depth ||
        known->storage != storage || known->type->element != type->element)
        return NULL;
    if (type->length && type->length < known->elements_named)
        error_at(ck, token_span(declarator->name), "bad-array-size",
                 "'%s' has already been used with the index %u", known->name->text,
                 known->elements_named - 1);
    if (type->length) {
        known->type = type;
        known->sized_by_use = false;
    }
    return known;
}

static void check_variable(Checker *ck, const Decl *decl, Declarator *declarator,
                           const Qualified *qualified, const Type *base) {
    Span span = token_span(declarator->name);
    const Type *type = apply_array_sizes(ck, base, declarator->sizes, span);
    if (repeated_variable(ck, declarator, qualified, type)) {
        ck->shader->upper_left |= qualified->upper_left;
        ck->shader->whole_centres |= qualified->whole_centres;
        return;
    }
    Symbol *earlier = size_earlier_array(ck, declarator, qualified->storage, type);
    if (earlier && !declarator->initialiser)
        return;
    Symbol *variable = declarator->symbol = symbol_new(ck, SYMBOL_VARIABLE, declarator->name, type);
    variable->sized_by_use = may_be_sized_by_use(ck, declarator, type);
    if (variable->sized_by_use)
        variable->type = type_array(ck->types, type->element, 1);
    variable->storage = qualified->storage;
    variable->constant = qualified->constant;
    variable->location = qualified->location;
    variable->decl = decl;
    variable->size = written_size(decl, declarator);
    check_qualified_type(ck, span, qualified, type);
    if (declarator->initialiser)
        check_initialiser(ck, declarator, variable);
    const char *fault = variable_fault(variable, declarator);
    if (fault) {
        error_at(ck, span, "bad-declaration", "'%s' %s", variable->name->text, fault);
        variable->type = &ck->types->error;
    }
    /* An initialiser replaces all that the earlier array held, so this one takes its name. */
    if (earlier && earlier->storage <= STORAGE_GLOBAL) {
        earlier->clashes = true;
        meaning_of(ck, earlier->name)->symbol = earlier->hidden;
    }
    add_variable(ck, variable);
}

/* Those that only gave an earlier array its size. */
static void drop_repeats(DeclaratorList *declarators) {
    uint32_t kept = 0;
    FOR_EACH (declarator, *declarators)
        if (declarator->symbol)
            declarators->items[kept++] = *declarator;
    declarators->count = kept;
}

static void check_variables(Checker *ck, Decl *decl) {
    Qualified qualified = check_qualifiers(ck, decl, ck->at.function ? IN_LOCAL : IN_GLOBAL);
    const Type *base = check_type_spec(ck, &decl->type);
    if (decl->type.definition && base->kind != TYPE_ERROR)
        decl->type.definition->type->symbol->decl = decl;
    FOR_EACH (declarator, decl->declarators)
        check_variable(ck, decl, declarator, &qualified, base);
    if (!decl->declarators.count && type_is_unsized(base) && is_strict(ck) && ck->language.es)
        error_at(ck, decl->type.span, "bad-declaration", "an array needs a size");
    if (ck->at.function)
        drop_repeats(&decl->declarators);
}

static void check_block_name(Checker *ck, const Token *name) {
    const Symbol *known = declared_as(ck, name->text);
    bool repeated = known && known->depth == GLOBAL_DEPTH && !known->block;
    FOR_EACH (global, ck->shader->globals)
        repeated |= (*global)->block && strcmp((*global)->block, name->text->text) == 0;
    if (repeated)
        error_at(ck, token_span(name), "redeclared", "'%s' is already declared", name->text->text);
}

static Symbol *block_variable(Checker *ck, const Decl *decl, Declarator *declarator,
                              const Type *type, Storage storage) {
    Symbol *variable = declarator->symbol = symbol_new(ck, SYMBOL_VARIABLE, declarator->name, type);
    variable->storage = storage;
    variable->block = decl->type.definition->name->text->text;
    add_variable(ck, variable);
    return variable;
}

static void check_block(Checker *ck, Decl *decl) {
    StructSpec *block = decl->type.definition;
    Span span = token_span(block->name);
    Storage storage = check_qualifiers(ck, decl, ck->at.function ? IN_LOCAL : IN_GLOBAL).storage;
    if (storage != STORAGE_UNIFORM && storage != STORAGE_INPUT) {
        if (!ck->cx->error_count)
            error_at(ck, span, "bad-declaration", "a block must be a global 'uniform' or 'in'");
        return;
    }
    require_feature(ck, storage == STORAGE_UNIFORM ? FEATURE_UNIFORM_BLOCKS : FEATURE_INPUT_BLOCKS,
                    span);
    check_block_name(ck, block->name);
    FOR_EACH (member, block->members)
        check_member_qualifiers(ck, *member, storage);
    const Type *type = check_struct(ck, block, IN_BLOCK);
    if (type->has_sampler)
        error_at(ck, span, "bad-interface", "a block cannot hold a sampler");
    FOR_EACH (declarator, decl->declarators) {
        type = apply_array_sizes(ck, type, declarator->sizes, span);
        if (type_is_unsized(type))
            error_at(ck, span, "bad-declaration", "an array of blocks needs a size");
        if (declarator->sizes.count > 1 && is_strict(ck) && ck->language.es)
            error_at(ck, span, "bad-declaration",
                     "in GLSL ES, an array of blocks has one dimension");
        block_variable(ck, decl, declarator, type, storage)->block_instance = true;
    }
    if (decl->declarators.count)
        return;
    FOR_EACH (member, block->members)
        FOR_EACH (declarator, (*member)->declarators)
            block_variable(ck, decl, declarator, declarator->symbol->type, storage);
}

void check_block_names_stay_free(Checker *ck, const Unit *unit) {
    FOR_EACH (decl, unit->decls) {
        const Symbol *rival = (*decl)->kind == DECL_BLOCK
                                  ? declared_as(ck, (*decl)->type.definition->name->text)
                                  : NULL;
        if (rival && rival->token && rival->depth == GLOBAL_DEPTH)
            error_at(ck, token_span(rival->token), "redeclared", "'%s' is the name of a block",
                     rival->name->text);
    }
}

void check_decl(Checker *ck, Decl *decl) {
    switch (decl->kind) {
    case DECL_VARIABLES: check_variables(ck, decl); break;
    case DECL_FUNCTION: check_function(ck, decl); break;
    case DECL_BLOCK: check_block(ck, decl); break;
    case DECL_PRECISION: check_precision_statement(ck, decl); break;
    case DECL_QUALIFIERS: check_qualifier_statement(ck, decl); break;
    }
}
