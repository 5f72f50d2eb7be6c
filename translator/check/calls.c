/* Calls: chooses among the author's overloads and the built-in ones. */
#include "translator/base/buffer.h"
#include "translator/check/checker.h"

#include <string.h>

enum { CANDIDATES_SHOWN = 8 };

/* One of the two is set. */
typedef struct Candidate {
    Symbol *function;
    const BuiltinOverload *builtin;
} Candidate;

typedef LIST(Candidate) CandidateList;

static unsigned parameter_count(Candidate candidate) {
    return candidate.function ? candidate.function->function->parameters.count
                              : candidate.builtin->parameter_count;
}

static const Type *parameter_type(Checker *ck, Candidate candidate, unsigned index) {
    if (candidate.function)
        return candidate.function->function->parameters.items[index]->type;
    const BuiltinParameter *parameter = &candidate.builtin->parameters[index];
    const Type *type = &ck->types->built_in[parameter->type];
    return parameter->array_length ? type_array(ck->types, type, parameter->array_length) : type;
}

static Direction parameter_direction(Candidate candidate, unsigned index) {
    if (candidate.function)
        return candidate.function->function->parameters.items[index]->direction;
    return candidate.builtin->parameters[index].out ? DIRECTION_OUT : DIRECTION_IN;
}

static int argument_cost(Checker *ck, const Expr *call, Candidate candidate, unsigned index) {
    const Type *given = operand(call, index)->type, *wanted = parameter_type(ck, candidate, index);
    if (given == wanted || wanted->kind == TYPE_ERROR)
        return 0;
    Direction direction = parameter_direction(candidate, index);
    if (direction == DIRECTION_INOUT)
        return -1;
    return direction == DIRECTION_IN ? conversion_cost(ck, given, wanted)
                                     : conversion_cost(ck, wanted, given);
}

/* The sum of the conversions, or less than 0 where the candidate cannot take the arguments. */
static int call_cost(Checker *ck, const Expr *call, Candidate candidate) {
    if (parameter_count(candidate) != call->operands.count)
        return -1;
    int sum = 0;
    for (unsigned i = 0; i < call->operands.count; i++) {
        int cost = argument_cost(ck, call, candidate, i);
        if (cost < 0)
            return -1;
        sum += cost;
    }
    return sum;
}

static bool is_no_worse(Checker *ck, const Expr *call, Candidate a, Candidate b) {
    for (unsigned i = 0; i < call->operands.count; i++)
        if (argument_cost(ck, call, a, i) > argument_cost(ck, call, b, i))
            return false;
    return true;
}

/* A search through the overloads of a name: the author's, the host's, then the built-in ones. */
typedef struct Search {
    Symbol *scope, *function;
    const BuiltinOverload *builtin;
    size_t builtins_left;
} Search;

static Search search_start(const Checker *ck, Name *name) {
    Meaning *meaning = meaning_of(ck, name);
    Search search = {.scope = meaning->symbol, .function = meaning->symbol};
    /* Up to GLSL 1.20, the author's function hides the built-in ones of its name. */
    if (!meaning->symbol || !is_strict(ck) || language_since(ck->language, 100, 130)) {
        if (!meaning->builtins_sought) {
            size_t count = 0;
            meaning->builtins = builtin_find(name->text, &count);
            meaning->builtin_count = (uint32_t)count;
            meaning->builtins_sought = true;
        }
        search.builtin = meaning->builtins;
        search.builtins_left = meaning->builtin_count;
    }
    return search;
}

static bool search_next(const Checker *ck, Search *search, Candidate *found) {
    if (search->function && search->function->kind == SYMBOL_FUNCTION) {
        *found = (Candidate){.function = search->function};
        search->function = search->function->function->next_overload;
        if (!search->function)
            search->function = search->scope = search->scope->hidden;
        return true;
    }
    while (search->builtin && search->builtins_left) {
        search->builtins_left--;
        *found = (Candidate){.builtin = search->builtin++};
        if (builtin_is_available(ck, found->builtin))
            return true;
    }
    return false;
}

static const char *call_text(Checker *ck, const Expr *call) {
    Buffer text = {.cx = ck->cx};
    buffer_printf(&text, "%s(", call->token->text->text);
    for (unsigned i = 0; i < call->operands.count; i++)
        buffer_printf(&text, "%s%s", i ? ", " : "", operand(call, i)->type->name);
    buffer_put_char(&text, ')');
    return buffer_text(&text);
}

static void note_candidate(Checker *ck, Candidate candidate) {
    if (candidate.function) {
        Location at = candidate.function->from_host ? (Location){0} : candidate.function->token->at;
        report_note(ck->cx, at, "candidate: %s", function_signature(ck, candidate.function));
        return;
    }
    Buffer text = {.cx = ck->cx};
    for (unsigned i = 0; i < parameter_count(candidate); i++)
        buffer_printf(&text, "%s%s%s", i ? ", " : "",
                      parameter_direction(candidate, i) == DIRECTION_OUT ? "out " : "",
                      parameter_type(ck, candidate, i)->name);
    report_note(ck->cx, (Location){0}, "candidate: %s %s(%s)",
                glsl_types[candidate.builtin->result].name, candidate.builtin->name,
                buffer_text(&text));
}

static unsigned mismatches(Checker *ck, const Expr *call, Candidate candidate) {
    unsigned count = parameter_count(candidate), given = call->operands.count;
    unsigned wrong = count > given ? count - given : given - count;
    for (unsigned i = 0; i < count && i < given; i++)
        wrong += argument_cost(ck, call, candidate, i) < 0;
    return wrong < 3 ? wrong : 3;
}

/* The nearest come first. */
static void note_candidates(Checker *ck, const Expr *call) {
    unsigned seen = 0;
    for (unsigned wrong = 0; wrong <= 3; wrong++) {
        Search search = search_start(ck, call->token->text);
        for (Candidate candidate; search_next(ck, &search, &candidate);)
            if (mismatches(ck, call, candidate) == wrong && seen++ < CANDIDATES_SHOWN)
                note_candidate(ck, candidate);
    }
    if (seen > CANDIDATES_SHOWN)
        report_note(ck->cx, (Location){0}, "and %u more", seen - CANDIDATES_SHOWN);
}

static void report_unknown_function(Checker *ck, Expr *call) {
    const Name *name = call->token->text;
    size_t count = 0;
    if (builtin_find(name->text, &count)) {
        reject(ck, call, "not-in-version", "'%s' is not in %s", name->text,
               version_text(ck->cx, ck->language.es, ck->language.version));
        return;
    }
    FOR_EACH (decl, ck->shader->pass->unit->decls)
        if ((*decl)->kind == DECL_FUNCTION && (*decl)->declarators.items->name->text == name) {
            reject(ck, call, "undeclared-name", "'%s' is called before it is declared", name->text);
            report_note(ck->cx, (*decl)->declarators.items->name->at,
                        "move it up, or put a prototype above the call");
            return;
        }
    report_undeclared(ck, call->token, "function");
}

static void report_bad_entry(Checker *ck, const Symbol *function) {
    error_at(ck, token_span(function->token), "bad-entry-point", "the entry point must be '%s'",
             ck->shader->pass->entry_signature);
}

static void report_no_match(Checker *ck, Expr *call, bool ambiguous) {
    const Symbol *named = declared_as(ck, call->token->text);
    if (ck->at.unit == UNIT_ENTRY && named && !named->from_host) {
        report_bad_entry(ck, named);
        return;
    }
    reject(ck, call, ambiguous ? "ambiguous-call" : "no-overload",
           ambiguous ? "the call '%s' fits several functions" : "no function matches the call '%s'",
           call_text(ck, call));
    note_candidates(ck, call);
}

/* The first candidate that is no worse than any other, if there is one. */
static bool find_best(Checker *ck, const Expr *call, CandidateList viable, Candidate *best) {
    *best = viable.items[0];
    FOR_EACH (other, viable)
        if (!is_no_worse(ck, call, *best, *other))
            *best = *other;
    FOR_EACH (other, viable)
        if (!is_no_worse(ck, call, *best, *other))
            return false;
    return true;
}

static bool choose(Checker *ck, Expr *call, Candidate *chosen) {
    Search search = search_start(ck, call->token->text);
    CandidateList viable = {0};
    bool any = false;
    while (search_next(ck, &search, chosen)) {
        any = true;
        int cost = call_cost(ck, call, *chosen);
        if (cost == 0)
            return true;
        if (cost > 0)
            PUSH(ck->cx, viable, *chosen);
    }
    if (viable.count && find_best(ck, call, viable, chosen))
        return true;
    if (any)
        report_no_match(ck, call, viable.count > 0);
    else
        report_unknown_function(ck, call);
    return false;
}

/* An out argument keeps its own type; lowering converts on the way back. */
static bool pass_arguments(Checker *ck, Expr *call, Candidate chosen) {
    bool sound = true;
    for (unsigned i = 0; i < call->operands.count; i++) {
        Expr **argument = &call->operands.items[i];
        if (parameter_direction(chosen, i) == DIRECTION_IN)
            sound &= convert(ck, argument, parameter_type(ck, chosen, i));
        else if (ck->at.unit == UNIT_ENTRY && !root_variable(*argument) && chosen.function)
            report_bad_entry(ck, chosen.function);
        else
            sound &= check_store_target(ck, *argument, "an 'out' or 'inout' argument");
        if (chosen.builtin && chosen.builtin->parameters[i].constant && !(*argument)->value &&
            is_strict(ck))
            error_at(ck, (*argument)->span, "not-constant", "this argument must be constant");
    }
    return sound;
}

static void call_function(Checker *ck, Expr *call, Symbol *function) {
    call->call.function = function;
    call->type = function->type;
    if (ck->at.function)
        PUSH(ck->cx, ck->at.function->function->calls, call);
    else
        PUSH(ck->cx, ck->global_calls, call);
    bool gives_result = function->type->kind != TYPE_VOID || !call->operands.count;
    FOR_EACH (parameter, function->function->parameters)
        gives_result |= (*parameter)->direction != DIRECTION_IN;
    if (ck->at.unit == UNIT_ENTRY && !function->from_host && !gives_result)
        report_bad_entry(ck, function);
}

void check_call(Checker *ck, Expr *e) {
    const Symbol *named = lookup(ck, e->token->text);
    if (named && named->kind == SYMBOL_TYPE) {
        uint32_t declared = ck->shader->sizes.count;
        check_constructor(ck, e, apply_array_sizes(ck, named->type, e->call.sizes, e->span));
        ck->shader->sizes.count = declared;
        return;
    }
    if (named && named->kind == SYMBOL_VARIABLE && named->type->kind == TYPE_ERROR)
        return;
    if ((named && named->kind == SYMBOL_VARIABLE) || e->call.sizes.count) {
        reject(ck, e, "not-a-function", "'%s' is not a %s here", e->token->text->text,
               e->call.sizes.count ? "type" : "function");
        if (named && !named->from_host)
            report_note(ck->cx, named->token->at, "it is declared here");
        return;
    }
    Candidate chosen;
    if (!choose(ck, e, &chosen) || !pass_arguments(ck, e, chosen))
        return;
    if (chosen.function) {
        call_function(ck, e, chosen.function);
        return;
    }
    e->kind = EXPR_BUILTIN;
    e->builtin.overload = chosen.builtin;
    ck->shader->names_derivatives |= chosen.builtin->derivative;
    e->type = &ck->types->built_in[chosen.builtin->result];
}
