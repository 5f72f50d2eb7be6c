/* Function declarations, and the graph of their calls. */
#include "translator/base/buffer.h"
#include "translator/base/limits.h"
#include "translator/check/checker.h"

#include <string.h>

const char *function_signature(Checker *ck, const Symbol *function) {
    static const char *const directions[] = {"", "out ", "inout "};
    Buffer text = {.cx = ck->cx};
    buffer_printf(&text, "%s %s(", function->type->name, function->name->text);
    FOR_EACH (parameter, function->function->parameters)
        buffer_printf(&text, "%s%s%s",
                      parameter == function->function->parameters.items ? "" : ", ",
                      directions[(*parameter)->direction], (*parameter)->type->name);
    buffer_put_char(&text, ')');
    return buffer_text(&text);
}

static const Type *check_signature_type(Checker *ck, Decl *decl, ExprList sizes,
                                        const Qualified *qualified) {
    Span span = decl->type.span;
    if (decl->type.definition && (is_strict(ck) || qualified->storage == STORAGE_PARAMETER))
        error_at(ck, span, "bad-declaration", "a struct cannot be defined here");
    const Type *type = apply_array_sizes(ck, check_type_spec(ck, &decl->type), sizes, span);
    check_qualified_type(ck, span, qualified, type);
    if (!type_is_unsized(type))
        return type;
    error_at(ck, span, "bad-declaration", "an array needs a size here");
    return &ck->types->error;
}

static SymbolList check_parameters(Checker *ck, Decl *function) {
    SymbolList parameters = {0};
    if (function->members.count > LIMIT_PARAMETERS)
        report_fatal(ck->cx, function->declarators.items->name->at, "too-large",
                     "there are more parameters than the limit of %d; pass a struct",
                     LIMIT_PARAMETERS);
    FOR_EACH (each, function->members) {
        Decl *decl = *each;
        Declarator *declarator = decl->declarators.items;
        Qualified qualified = check_qualifiers(ck, decl, IN_PARAMETER);
        const Type *type = check_signature_type(ck, decl, declarator->sizes, &qualified);
        if (type->kind == TYPE_VOID) {
            if (declarator->name || function->members.count > 1 || decl->qualifiers.count)
                error_at(ck, decl->span, "void-value", "a parameter cannot be of type 'void'");
            continue;
        }
        if (type->has_sampler && qualified.direction != DIRECTION_IN)
            error_at(ck, decl->span, "bad-qualifier", "a sampler can only be passed in");
        Symbol *parameter = declarator->symbol =
            symbol_new(ck, SYMBOL_VARIABLE, declarator->name, type);
        parameter->storage = STORAGE_PARAMETER;
        parameter->direction = qualified.direction;
        parameter->constant = qualified.constant;
        parameter->size = written_size(decl, declarator);
        parameter->precision = qualified.precision;
        parameter->depth = GLOBAL_DEPTH + 1;
        PUSH(ck->cx, parameters, parameter);
    }
    return parameters;
}

static bool same_types(SymbolList a, SymbolList b) {
    for (unsigned i = 0; a.count == b.count && i < a.count; i++)
        if (a.items[i]->type != b.items[i]->type)
            return false;
    return a.count == b.count;
}

static bool same_qualifiers(const Checker *ck, SymbolList a, SymbolList b) {
    for (unsigned i = 0; i < a.count; i++)
        if (a.items[i]->direction != b.items[i]->direction ||
            (is_strict(ck) && a.items[i]->constant != b.items[i]->constant))
            return false;
    return true;
}

static bool repeats_builtin(const BuiltinOverload *overload, SymbolList parameters) {
    for (unsigned i = 0; i < parameters.count && i < overload->parameter_count; i++)
        if (parameters.items[i]->type->id != overload->parameters[i].type)
            return false;
    return parameters.count == overload->parameter_count;
}

static void check_against_builtins(Checker *ck, Symbol *function) {
    size_t count = 0;
    const BuiltinOverload *overloads = builtin_find(function->name->text, &count);
    SymbolList parameters = function->function->parameters;
    bool takes_header_type = false, forbidden = false;
    FOR_EACH (parameter, parameters)
        takes_header_type |= !is_scalar((*parameter)->type);
    for (size_t i = 0; i < count; i++) {
        bool repeats = repeats_builtin(&overloads[i], parameters);
        /* C++ would find both, by the namespace of the arguments. */
        function->clashes |= repeats && takes_header_type;
        forbidden |= is_strict(ck) && ck->language.es && (repeats || ck->language.version >= 300) &&
                     builtin_is_available(ck, &overloads[i]);
    }
    if (forbidden)
        error_at(ck, token_span(function->token), "redeclared",
                 "GLSL ES does not allow the built-in function '%s' to be declared again",
                 function->name->text);
}

static void check_redeclaration(Checker *ck, const Decl *decl, const Symbol *known,
                                const Type *result, SymbolList parameters) {
    const Function *function = known->function;
    const char *fault = NULL;
    if (known->type != result && result->kind != TYPE_ERROR && known->type->kind != TYPE_ERROR)
        fault = "was declared with another result type";
    else if (!same_qualifiers(ck, function->parameters, parameters))
        fault = "was declared with other parameter qualifiers";
    else if (decl->body && function->definition)
        fault = "is already defined";
    else if (!decl->body && is_strict(ck) && !language_since(ck->language, 300, 110) &&
             !function->definition)
        fault = "is already declared";
    if (!fault)
        return;
    error_at(ck, token_span(decl->declarators.items->name), "redeclared", "'%s' %s",
             known->name->text, fault);
    report_note(ck->cx, known->token->at, "the first declaration is here");
}

static Symbol *declare_function(Checker *ck, const Decl *decl, const Type *result,
                                SymbolList parameters) {
    const Token *name = decl->declarators.items->name;
    Symbol *first = declared_as(ck, name->text), *last = NULL;
    if (first && (first->kind != SYMBOL_FUNCTION || first->depth != ck->at.depth))
        first = NULL;
    unsigned count = 0;
    for (Symbol *known = first; known; known = known->function->next_overload, count++) {
        if (same_types(known->function->parameters, parameters)) {
            check_redeclaration(ck, decl, known, result, parameters);
            return known;
        }
        last = known;
    }
    if (count == LIMIT_OVERLOADS)
        report_fatal(ck->cx, name->at, "too-large",
                     "'%s' has more overloads than the limit of %d; rename some", name->text->text,
                     LIMIT_OVERLOADS);
    Symbol *function = symbol_new(ck, SYMBOL_FUNCTION, name, result);
    function->function = NEW(ck->cx, Function);
    function->function->parameters = parameters;
    if (last)
        last->function->next_overload = function;
    else
        declare(ck, function);
    check_against_builtins(ck, function);
    if (strcmp(name->text->text, "main") == 0 && (result->kind != TYPE_VOID || parameters.count))
        error_at(ck, token_span(name), "bad-entry-point", "'main' must be 'void main()'");
    return function;
}

static void check_body(Checker *ck, Decl *decl, Symbol *symbol, SymbolList parameters) {
    Function *function = symbol->function;
    function->definition = decl;
    function->parameters = parameters;
    PUSH(ck->cx, ck->shader->functions, symbol);

    Place outer = enter_scope(ck);
    ck->at.function = symbol;
    FOR_EACH (parameter, parameters) {
        (*parameter)->owner = symbol;
        if ((*parameter)->name)
            declare(ck, *parameter);
    }
    if (!language_since(ck->language, 300, NEVER) && (ck->language.es || !is_strict(ck))) {
        enter_scope(ck);
        ck->at.joined_depth = ck->at.depth - 1;
    }
    check_statements(ck, decl->body->statements);
    leave_scope(ck, outer);

    /* Desktop drivers only warn of this. */
    if (symbol->type->kind > TYPE_VOID && !function->returns_value && ck->language.es)
        error_at(ck, token_span(decl->declarators.items->name), "missing-return",
                 "'%s' has no return statement, but must return '%s'", symbol->name->text,
                 symbol->type->name);
}

void check_function(Checker *ck, Decl *decl) {
    if (ck->at.function) {
        error_at(ck, decl->span, "bad-declaration",
                 "a function cannot be declared inside another; move this line above it");
        return;
    }
    Qualified qualified = check_qualifiers(ck, decl, IN_RESULT);
    const Type *result = check_signature_type(ck, decl, (ExprList){0}, &qualified);
    if (result->has_array)
        require_feature(ck, FEATURE_ARRAY_VALUES, decl->type.span);
    if (result->has_sampler)
        error_at(ck, decl->type.span, "bad-declaration", "a function cannot return a sampler");
    SymbolList parameters = check_parameters(ck, decl);
    Symbol *function = declare_function(ck, decl, result, parameters);
    decl->declarators.items->symbol = function;
    if (decl->body)
        check_body(ck, decl, function, parameters);
}

static void visit_function(Checker *ck, Symbol *symbol, unsigned depth, SymbolList *ordered) {
    Function *function = symbol->function;
    function->visit = VISITING;
    FOR_EACH (call, function->calls) {
        Symbol *callee = (*call)->call.function;
        if (callee->function->visit == VISITING)
            error_at(ck, (*call)->span, "recursion",
                     "this call makes '%s' recursive, which GLSL does not allow",
                     callee->name->text);
        if (depth + callee->function->call_depth >= LIMIT_CALL_DEPTH)
            report_fatal(ck->cx, span_location((*call)->span), "too-deep",
                         "calls nest more than %d deep", LIMIT_CALL_DEPTH);
        if (callee->function->visit == UNVISITED && callee->function->definition)
            visit_function(ck, callee, depth + 1, ordered);
        if (function->call_depth <= callee->function->call_depth)
            function->call_depth = callee->function->call_depth + 1;
        function->inlined_calls += 1 + callee->function->inlined_calls;
    }
    function->visit = VISITED;
    PUSH(ck->cx, *ordered, symbol);
}

static void mark_called(Checker *ck, ExprList calls) {
    FOR_EACH (call, calls) {
        Symbol *callee = (*call)->call.function;
        if (callee->used)
            continue;
        callee->used = true;
        if (!callee->function->definition && !ck->cx->options->library)
            error_at(ck, (*call)->span, "undefined-function", "'%s' is declared but never defined",
                     function_signature(ck, callee));
    }
}

void check_call_graph(Checker *ck) {
    Shader *shader = ck->shader;
    SymbolList ordered = {0};
    FOR_EACH (function, shader->functions)
        if ((*function)->function->visit == UNVISITED)
            visit_function(ck, *function, 1, &ordered);
    shader->functions = ordered;

    mark_called(ck, ck->global_calls);
    for (unsigned i = ordered.count; i-- > 0;) {
        Symbol *function = ordered.items[i];
        function->used |= shader->entry ? function == shader->entry : !function->from_host;
        if (function->used)
            mark_called(ck, function->function->calls);
    }
    /* Drivers and CUDA's compiler inline every call, and no time-out can stop them. */
    FOR_EACH (function, ordered)
        if (shader->entry && (*function)->used &&
            (*function)->function->inlined_calls > LIMIT_INLINED_CALLS)
            report_fatal(ck->cx, (*function)->token->at, "too-large",
                         "'%s' expands to more calls than the limit of %d; use a loop",
                         (*function)->name->text, LIMIT_INLINED_CALLS);
}
