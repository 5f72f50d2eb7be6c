/* Prints values. One with a single user nearby is printed inside that user, which compiles faster
 * than a variable of its own. */
#include "translator/ir/print/writer.h"

#include <math.h>
#include <string.h>

enum { TALLEST_EXPRESSION = 5 };

const char *scalar_name(GlslScalar type) {
    static const char names[][9] = {"bool", "int", "unsigned", "float", "double"};
    return names[type];
}

const char *from_header(Writer *w, const char *name) {
    if (w->p->uses)
        header_use_name(w->p->uses, name);
    return name;
}

/* ---- Which operations need the header ---- */

static bool is_positive_constant(const Node *node) {
    return ir_is_constant(node) && scalar_as_double(node->value, node->type) > 0;
}

static const char *integer_function(const Node *node) {
    const Node *last = node->operands[node->count - 1];
    bool wraps = node->type == SCALAR_UINT;
    switch (node->op) {
    case IR_DIV: return is_positive_constant(last) ? NULL : "div";
    case IR_REM: return is_positive_constant(last) && wraps ? NULL : "rem";
    case IR_SHL: return ir_is_constant(last) && last->value.u < 32 && wraps ? NULL : "shl";
    case IR_SHR: return ir_is_constant(last) && last->value.u < 32 ? NULL : "shr";
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_NEG: return wraps ? NULL : ir_opcodes[node->op].spelling;
    default: return NULL;
    }
}

/* The header's function for a pure node, by its name inside `glsl`; NULL for an operator. */
static const char *function_of(const Node *node) {
    static const char *const from_bits[] = {"intBitsToFloat", "uintBitsToFloat"};
    static const char *const to_bits[] = {"floatBitsToInt", "floatBitsToUint"};
    GlslScalar from = node->operands[0]->type;
    bool is_integer = node->type == SCALAR_INT || node->type == SCALAR_UINT;
    if (node->op == IR_FRACT && node->operands[1]->op == IR_FLOOR_FMA)
        return "detail::fraction_fma";
    if (ir_has(node, TRAIT_FUNCTION))
        return ir_opcodes[node->op].spelling;
    if (node->op == IR_BIT_CAST)
        return is_integer ? to_bits[node->type == SCALAR_UINT] : from_bits[from == SCALAR_UINT];
    if (node->op == IR_CONVERT && is_integer && ir_is_real(from))
        return node->type == SCALAR_INT ? "to_int" : "to_uint";
    return is_integer ? integer_function(node) : NULL;
}

static const char *short_name(const char *function) {
    const char *colon = strrchr(function, ':');
    return colon ? colon + 1 : function;
}

static void use_overload(Writer *w, const Node *node, const char *function) {
    GlslTypeId types[IR_MAX_ARITY];
    for (unsigned i = 0; i < node->count; i++)
        types[i] = glsl_type_id(node->operands[i]->type, 1, 1);
    if (w->p->uses)
        header_use_function(w->p->uses, 0, function, types, node->count);
}

void print_usings(Writer *w) {
    /* The spellings are static, so their addresses tell them apart well enough. */
    typedef struct Used {
        const char *function;
        GlslScalar first, last;
    } Used;
    LIST(Used) used = {0};
    FOR_EACH (routine, w->module->routines)
        FOR_EACH_ID (node, *routine) {
            const char *function = ir_has(node, TRAIT_PURE) ? function_of(node) : NULL;
            if (!function)
                continue;
            Used use = {function, node->operands[0]->type, node->operands[node->count - 1]->type};
            bool named = false, known = false;
            FOR_EACH (each, used) {
                named |= each->function == function;
                known |= each->function == function && each->first == use.first &&
                         each->last == use.last;
            }
            if (!named)
                put_line(w->p, "using glsl::%s;", function);
            if (!known) {
                use_overload(w, node, function);
                PUSH(w->p->cx, used, use);
            }
        }
}

/* ---- Which values need a variable ---- */

/* A loop's parameters change while its next values are being set. */
static bool takes_expressions(const Node *user) {
    return user->op != IR_REPEAT && user->op != IR_LOOKUP;
}

void plan_expressions(Writer *w) {
    NodeText *notes = w->notes = NEW_ARRAY(w->p->cx, NodeText, w->routine->nodes.count);
    FOR_EACH_ID (node, w->routine)
        for (unsigned i = 0; i < node->count; i++) {
            notes[node->operands[i]->id].uses++;
            notes[node->operands[i]->id].user = node;
        }
    FOR_EACH_ID (node, w->routine) {
        NodeText *own = &notes[node->id];
        if (!ir_has(node, TRAIT_PURE) || own->uses != 1 || own->user->block != node->block ||
            !takes_expressions(own->user))
            continue;
        unsigned height = 1;
        for (unsigned i = 0; i < node->count; i++)
            if (notes[node->operands[i]->id].height >= height)
                height = notes[node->operands[i]->id].height + 1;
        own->height = height <= TALLEST_EXPRESSION ? height : 0;
    }
}

/* ---- Printing ---- */

void print_scalar_constant(Writer *w, GlslScalar type, Scalar value) {
    GlslValue as_checker = {.u = value.u};
    if (ir_is_real(type))
        as_checker.f = scalar_as_double(value, type);
    print_value(w->p, type_scalar(w->p->shader->types, type), &as_checker, true);
}

static void print_constant_node(Writer *w, const Node *node) {
    /* The bits of a NaN can be read back. */
    if (node->type == SCALAR_FLOAT && isnan(node->value.f))
        put_format(w->p, "glsl::%s(%uu)", from_header(w, "uintBitsToFloat"), node->value.u);
    else
        print_scalar_constant(w, node->type, node->value);
}

void print_operand(Writer *w, const Node *value) {
    if (ir_is_constant(value))
        print_constant_node(w, value);
    else if (w->notes[value->id].height)
        print_operation(w, value);
    else
        put_format(w->p, "v%u", value->id);
}

void print_operands(Writer *w, Node *const *values, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        put(w->p, i ? ", " : "");
        print_operand(w, values[i]);
    }
}

static const char *operator_of(const Node *node) {
    static const char operators[][3] = {
        [IR_ADD] = "+",   [IR_SUB] = "-",         [IR_MUL] = "*",    [IR_DIV] = "/",
        [IR_REM] = "%",   [IR_NEG] = "-",         [IR_SHL] = "<<",   [IR_SHR] = ">>",
        [IR_AND] = "&",   [IR_OR] = "|",          [IR_XOR] = "^",    [IR_NOT] = "~",
        [IR_LESS] = "<",  [IR_LESS_EQUAL] = "<=", [IR_EQUAL] = "==", [IR_NOT_EQUAL] = "!=",
        [IR_SELECT] = "?"};
    if (node->op == IR_NOT && node->type == SCALAR_BOOL)
        return "!";
    return node->op < COUNT_OF(operators) && *operators[node->op] && !function_of(node)
               ? operators[node->op]
               : NULL;
}

static void print_term(Writer *w, const Node *value) {
    bool bracketed = !ir_is_constant(value) && w->notes[value->id].height && operator_of(value);
    put(w->p, bracketed ? "(" : "");
    print_operand(w, value);
    put(w->p, bracketed ? ")" : "");
}

static void print_operator(Writer *w, const Node *node, const char *text) {
    put(w->p, node->count == 1 ? text : "");
    print_term(w, node->operands[0]);
    for (unsigned i = 1; i < node->count; i++) {
        put_format(w->p, " %s ", i == 1 ? text : ":");
        print_term(w, node->operands[i]);
    }
}

/* Finds the field that holds the offset, and makes the offset that field's own. */
static const Symbol *field_at(SymbolList fields, uint64_t *offset) {
    uint64_t start = 0;
    Symbol *const *field = fields.items;
    while (*offset >= (start = type_align((*field)->type, start)) + type_size((*field)->type))
        start += type_size((*field++)->type);
    *offset -= start;
    return *field;
}

void print_uniform_at(Writer *w, const Node *offset_value, const char *type_name) {
    if (!ir_is_constant(offset_value)) {
        put_format(w->p, "glsl::%s<%s>(uniform, ", from_header(w, "detail::uniform_at"), type_name);
        print_operand(w, offset_value);
        put(w->p, ")");
        return;
    }
    uint64_t offset = offset_value->value.u;
    const Symbol *field = field_at(w->p->lowered->uniforms, &offset);
    const Type *type = field->type;
    put_format(w->p, "uniform.%s", name_of(w->p, field));
    while (is_aggregate(type) || is_matrix(type)) {
        if (type->kind == TYPE_STRUCT) {
            field = field_at(type->fields, &offset);
            put_format(w->p, ".%s", name_of(w->p, field));
            type = field->type;
            continue;
        }
        const char *member = is_matrix(type) ? "columns" : "elements";
        type = type_indexed(w->p->shader->types, type);
        put_format(w->p, ".%s[%u]", member, (unsigned)(offset / type_size(type)));
        offset %= type_size(type);
    }
    if (is_vector(type))
        put_format(w->p, ".%c", "xyzw"[offset / type->alignment]);
}

void print_array_name(Writer *w, const Array *array) {
    bool in_struct = array->shared && !array->constants;
    put_format(w->p, "%sa%u",
               !in_struct           ? ""
               : array->length == 1 ? "globals."
                                    : "arrays.",
               array->id);
}

void print_operation(Writer *w, const Node *node) {
    if (node->op == IR_UNIFORM) {
        print_uniform_at(w, node->operands[0], scalar_name(node->type));
    } else if (node->op == IR_LOAD || node->op == IR_STORE) {
        print_array_name(w, node->array);
        put(w->p, "[");
        print_operand(w, node->operands[0]);
        put(w->p, "]");
    } else if (operator_of(node)) {
        print_operator(w, node, operator_of(node));
    } else {
        put(w->p, function_of(node) ? short_name(function_of(node)) : scalar_name(node->type));
        put(w->p, "(");
        print_operands(w, node->operands, node->count);
        put(w->p, ")");
    }
}
