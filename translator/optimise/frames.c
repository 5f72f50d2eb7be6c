/* The structs that hold the slots, and the parameters that pass them to the pixel's functions. */
#include "translator/optimise/frames.h"

#include <string.h>

Type *frame_type(Optimiser *o, const char *name) {
    Type *type = NEW(o->cx, Type);
    type->kind = TYPE_STRUCT;
    type->name = name;
    type->symbol = made_symbol(o->shader, SYMBOL_TYPE, name, type, NULL);
    return type;
}

unsigned add_field(Optimiser *o, Type *frame, const char *wish, const Type *type) {
    /* The printer marks a reserved word with an underscore, which must not make two alike. */
    size_t length = strlen(wish);
    while (length > 1 && wish[length - 1] == '_')
        length--;
    const char *name = wish = copy_text(o->cx, wish, length);
    for (unsigned i = 0, number = 1; i < frame->fields.count;)
        if (frame->fields.items[i++]->name == intern_text(o->cx, name)) {
            name = format_text(o->cx, "%s_%u", wish, ++number);
            i = 0;
        }
    type_add_field(o->cx, frame, made_symbol(o->shader, SYMBOL_FIELD, name, type, NULL));
    return frame->fields.count - 1;
}

Symbol *frame_parameter(Optimiser *o, Symbol *function, const char *name, const Type *type,
                        Direction direction) {
    Symbol *parameter = made_symbol(o->shader, SYMBOL_VARIABLE, name, type, function);
    parameter->storage = STORAGE_PARAMETER;
    parameter->direction = direction;
    parameter->facts->by_reference = direction == DIRECTION_IN;
    return parameter;
}

static SymbolList with_first(Context *cx, Symbol *first, SymbolList rest) {
    SymbolList list = {0};
    PUSH(cx, list, first);
    FOR_EACH (each, rest)
        PUSH(cx, list, *each);
    return list;
}

void add_first_argument(Context *cx, Expr *call, Expr *argument) {
    ExprList arguments = {0};
    PUSH(cx, arguments, argument);
    FOR_EACH (each, call->operands)
        PUSH(cx, arguments, *each);
    call->operands = arguments;
}

typedef struct Passing {
    Context *cx;
    Symbol *frame;
} Passing;

static void pass_frame(void *data, Expr *e) {
    const Passing *passing = data;
    if (e->kind == EXPR_CALL && plan_of(e->call.function)->frame)
        add_first_argument(passing->cx, e, expr_variable(passing->cx, passing->frame));
}

void pass_frames(Optimiser *o, Symbol *function) {
    const FunctionPlan *plan = plan_of(function);
    SymbolList *parameters = &function->function->parameters;
    if (plan->own)
        *parameters = with_first(o->cx, plan->own, *parameters);
    if (plan->frame) {
        *parameters = with_first(o->cx, plan->frame, *parameters);
        walk_all_exprs(body_of(function), pass_frame, &(Passing){o->cx, plan->frame});
    }
}
