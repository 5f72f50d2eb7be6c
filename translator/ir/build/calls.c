/* Makes a routine of each function. Its parameters and results are scalars. Arrays stay in memory,
 * and since nothing recurses, each variable needs only one place. */
#include "translator/ir/build/reader.h"

/* Past this many routines for one function, its arrays are copied. */
enum { MOST_INSTANCES = 16 };

static SymbolList parameters_of(const Symbol *function) {
    return function->function->parameters;
}

static Place own_place(Reader *r, Place *place, const Symbol *symbol) {
    if (!place->type)
        *place = new_variable(r, symbol->name ? symbol->name->text : "unnamed", symbol->type);
    return *place;
}

static void add_results(Reader *r, Node *owner, const Type *type) {
    const GlslScalar *types = type->has_array ? NULL : scalar_types(r, type);
    for (unsigned i = 0; types && i < type->components; i++)
        ir_add_result(r->b.module, owner, types[i]);
}

/* The function's own result comes first, and then its `out` parameters. */
static void add_signature_results(Reader *r, Node *owner, const Symbol *function) {
    SymbolList parameters = parameters_of(function);
    add_results(r, owner, function->type);
    FOR_EACH (parameter, parameters)
        if ((*parameter)->direction != DIRECTION_IN)
            add_results(r, owner, (*parameter)->type);
}

static Routine *routine_for(Reader *r, const Symbol *function, Place *bound) {
    Meaning *meaning = meaning_of(r, function);
    for (const Instance *each = meaning->instances; each; each = each->next) {
        bool same = true;
        for (unsigned i = 0; i < parameters_of(function).count; i++)
            same &= each->bound[i].leaves == bound[i].leaves;
        if (same)
            return each->routine;
    }
    Instance *instance = NEW(r->cx, Instance);
    *instance = (Instance){function, bound, ir_new_routine(r->b.module, public_name(function)),
                           meaning->instances};
    meaning->instances = instance;
    PUSH(r->cx, r->instances, instance);
    return instance->routine;
}

/* ---- Calls ---- */

/* Lowering has made sure that a reference is as good as a copy. */
static bool may_stand_for(Reader *r, const Expr *call, unsigned index, Place argument) {
    const Symbol *parameter = parameters_of(call->call.function).items[index];
    unsigned instances = 0;
    for (const Instance *each = meaning_of(r, call->call.function)->instances; each;
         each = each->next)
        instances++;
    return operand(call, index)->kind == EXPR_NAME && argument.leaves &&
           instances < MOST_INSTANCES &&
           (parameter->direction != DIRECTION_IN ||
            variable_facts(r->lowered, parameter)->by_reference);
}

static void append(Reader *r, NodeList *list, Node **scalars, const Type *type) {
    for (unsigned i = 0; i < type->components; i++)
        PUSH(r->cx, *list, scalars[i]);
}

Place read_call(Reader *r, const Expr *e, Node ***scalars) {
    const Symbol *function = e->call.function;
    SymbolList parameters = parameters_of(function);
    Target *targets = NEW_ARRAY(r->cx, Target, parameters.count);
    Place *bound = NEW_ARRAY(r->cx, Place, parameters.count);
    NodeList arguments = {0};
    for (unsigned i = 0; i < parameters.count; i++) {
        const Symbol *parameter = parameters.items[i];
        if (parameter->direction != DIRECTION_IN || parameter->type->has_array)
            targets[i] = read_target(r, operand(e, i));
        if (parameter->direction != DIRECTION_OUT && !parameter->type->has_array)
            append(r, &arguments,
                   parameter->direction == DIRECTION_IN ? read_scalars(r, operand(e, i))
                                                        : load_target(r, &targets[i]),
                   parameter->type);
    }
    /* Only now, since an argument may call the same function. */
    for (unsigned i = 0; i < parameters.count; i++) {
        const Symbol *parameter = parameters.items[i];
        if (parameter->type->has_array && may_stand_for(r, e, i, targets[i].place)) {
            bound[i] = targets[i].place;
        } else if (parameter->type->has_array) {
            bound[i] = own_place(r, &meaning_of(r, parameter)->copy, parameter);
            clear_variable(r, bound[i]);
            copy_place(r, bound[i], targets[i].place);
        }
    }
    r->b.at = e->token ? e->token : r->b.at;
    Node *call = ir_add_compound(&r->b, IR_CALL, arguments.items, arguments.count);
    call->compound->callee = routine_for(r, function, bound);
    add_signature_results(r, call, function);

    Node **results = *scalars = call->compound->results.items;
    uint64_t taken = function->type->has_array ? 0 : function->type->components;
    for (unsigned i = 0; i < parameters.count; i++) {
        const Symbol *parameter = parameters.items[i];
        if (parameter->direction != DIRECTION_IN && !parameter->type->has_array) {
            store_target(r, &targets[i], results + taken);
            taken += parameter->type->components;
        } else if (parameter->direction != DIRECTION_IN &&
                   bound[i].leaves != targets[i].place.leaves) {
            copy_place(r, targets[i].place, bound[i]);
        }
    }
    return function->type->has_array ? own_place(r, &meaning_of(r, function)->place, function)
                                     : (Place){0};
}

/* ---- Routines ---- */

static Place receive(Reader *r, Node *body, const Symbol *parameter) {
    Place place = own_place(r, &(Place){0}, parameter);
    if (parameter->direction == DIRECTION_OUT) {
        clear_variable(r, place);
        return place;
    }
    const GlslScalar *types = scalar_types(r, parameter->type);
    Node **scalars = new_scalars(r, parameter->type);
    for (unsigned i = 0; i < parameter->type->components; i++)
        scalars[i] = ir_add_parameter(r->b.module, body, types[i]);
    store(r, place, scalars);
    return place;
}

static void hand_back(Reader *r, Node *body, const Symbol *function) {
    SymbolList parameters = parameters_of(function);
    NodeList results = {0};
    if (!function->type->has_array)
        append(r, &results, load(r, r->result), function->type);
    FOR_EACH (parameter, parameters)
        if ((*parameter)->direction != DIRECTION_IN && !(*parameter)->type->has_array)
            append(r, &results, load(r, meaning_of(r, *parameter)->place), (*parameter)->type);
    ir_add_jump(&r->b, IR_EXIT, body, results.items, results.count);
    add_signature_results(r, body, function);
}

static void build_routine(Reader *r, const Instance *instance) {
    const Symbol *function = instance->function;
    SymbolList parameters = parameters_of(function);
    Node *body = instance->routine->body;
    r->b.block = ir_block(body, 0);
    r->b.at = body->at = function->token;
    for (unsigned i = 0; i < parameters.count; i++)
        meaning_of(r, parameters.items[i])->place =
            instance->bound[i].type ? instance->bound[i] : receive(r, body, parameters.items[i]);
    r->result = own_place(
        r, function->type->has_array ? &meaning_of(r, function)->place : &(Place){0}, function);
    clear_variable(r, r->result);
    r->returned = open_region(r, IR_SCOPE, NULL);
    read_statement(r, body_of(function));
    close_block(r, r->returned);
    hand_back(r, body, function);
}

static void place_globals(Reader *r) {
    uint64_t offset = 0;
    FOR_EACH (each, r->lowered->uniforms) {
        const Type *type = (*each)->type;
        offset = type_align(type, offset);
        meaning_of(r, *each)->place = (Place){type, NULL, whole_number(r, (int64_t)offset)};
        offset += type_size(type);
    }
    FOR_EACH (global, r->lowered->state)
        initialise(r, own_place(r, &meaning_of(r, *global)->place, *global),
                   (*global)->initialiser);
}

/* The entry starts the globals, and calls the tree's own with a variable for the colours. */
static void build_entry(Reader *r, Symbol *entry) {
    Node *body = r->b.module->entry->body;
    r->b.block = ir_block(body, 0);
    place_globals(r);
    Symbol *const *parameters = parameters_of(entry).items;
    Context *tree = r->lowered->shader->cx;
    Expr *call = expr_make(tree, EXPR_CALL, entry->type, expr_variable(tree, parameters[0]),
                           expr_variable(tree, parameters[1]));
    call->call.function = entry;
    meaning_of(r, parameters[0])->place = receive(r, body, parameters[0]);
    Place colours = meaning_of(r, parameters[1])->place = receive(r, body, parameters[1]);
    NodeList results = {0};
    append(r, &results, read_scalars(r, call), entry->type);
    for (unsigned i = 0; i < colours.type->components / 4; i++) {
        Place colour =
            colours.type->has_array ? element_place(r, colours, whole_number(r, i)) : colours;
        append(r, &results, load(r, colour), colour.type);
    }
    ir_add_jump(&r->b, IR_EXIT, body, results.items, results.count);
    FOR_EACH (result, results)
        ir_add_result(r->b.module, body, (*result)->type);
}

void ir_build(Module *module, const Lowered *lowered) {
    Reader r = {.cx = module->cx,
                .b = {.module = module},
                .lowered = lowered,
                .meanings = table_new(module->cx)};
    module->entry = ir_new_routine(module, "shade");
    build_entry(&r, lowered->shader->entry);
    for (unsigned i = 0; i < r.instances.count; i++)
        build_routine(&r, r.instances.items[i]);
}
