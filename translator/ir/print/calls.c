/* Prints the nodes that call something, and defines their results. */
#include "translator/ir/print/writer.h"
#include "translator/ir/tables/tables.h"

#include <sys/param.h>

void define(Writer *w, const Node *value) {
    put_format(w->p, "%s v%u = ", scalar_name(value->type), value->id);
}

static bool is_used(const Writer *w, const Node *value) {
    return w->notes[value->id].uses > 0;
}

/* ---- Built-ins ---- */

static unsigned size_of(GlslTypeId id) {
    return glsl_types[id].shape ? 1 : glsl_types[id].rows * glsl_types[id].columns;
}

static const char *qualified_type(Writer *w, GlslTypeId id) {
    if (size_of(id) == 1 && !glsl_types[id].shape)
        return scalar_name(glsl_types[id].scalar);
    return format_text(w->p->cx, "glsl::%s", from_header(w, glsl_types[id].name));
}

static void print_argument(Writer *w, GlslTypeId id, Node *const *scalars) {
    if (glsl_types[id].shape) {
        print_uniform_at(w, *scalars, qualified_type(w, id));
        return;
    }
    GlslTypeId parts[16];
    for (unsigned i = 0; i < size_of(id); i++)
        parts[i] = glsl_type_id(glsl_types[id].scalar, 1, 1);
    if (size_of(id) > 1)
        use_constructor(w->p, &w->p->shader->types->built_in[id], parts, size_of(id));
    put_format(w->p, "%s(", qualified_type(w, id));
    print_operands(w, scalars, size_of(id));
    put(w->p, ")");
}

static void print_array_argument(Writer *w, BuiltinParameter parameter, Node *const *scalars) {
    put_format(w->p, "glsl::%s<%s, %u>{", from_header(w, "array"),
               qualified_type(w, parameter.type), parameter.array_length);
    for (unsigned i = 0; i < parameter.array_length; i++) {
        put(w->p, i ? ", " : "");
        print_argument(w, parameter.type, scalars + i * size_of(parameter.type));
    }
    put(w->p, "}");
}

/* Takes apart the variable `part` of a built-in. Returns the results that are left. */
static Node *const *define_parts(Writer *w, const Node *node, unsigned part, GlslTypeId id,
                                 Node *const *results) {
    const GlslType *type = &glsl_types[id];
    for (unsigned i = 0; i < size_of(id); i++) {
        if (!is_used(w, results[i]))
            continue;
        define(w, results[i]);
        put_format(w->p, "r%u_%u", node->id, part);
        if (type->columns > 1)
            put_format(w->p, ".columns[%u]", i / type->rows);
        if (type->rows > 1)
            put_format(w->p, ".%c", "xyzw"[i % type->rows]);
        put_line(w->p, ";");
    }
    return results + size_of(id);
}

static void print_builtin_call(Writer *w, const Node *node) {
    const BuiltinOverload *overload = node->compound->overload;
    const char *name = name_in_reach(w->p->cx, overload->cuda_name, node->compound->reach);
    GlslTypeId types[BUILTIN_MAX_PARAMETERS];
    Node *const *scalars = node->operands;
    put_format(w->p, "glsl::%s(", name);
    for (unsigned i = 0; i < overload->parameter_count; i++) {
        BuiltinParameter parameter = overload->parameters[i];
        types[i] = parameter.array_length ? 0 : parameter.type;
        put(w->p, i ? ", " : "");
        if (parameter.out)
            put_format(w->p, "r%u_%u", node->id, i + 1);
        else if (parameter.array_length)
            print_array_argument(w, parameter, scalars);
        else
            print_argument(w, parameter.type, scalars);
        scalars += parameter.out ? 0 : size_of(parameter.type) * MAX(parameter.array_length, 1);
    }
    /* On the host, the pixels of a quad go on in the order of these numbers. */
    if (node->compound->reach == REACH_SOME)
        put_format(w->p, ", glsl::detail::site{%u}", ++w->sites);
    put_line(w->p, ");");
    if (w->p->uses)
        header_use_function(w->p->uses, 0, name, types, overload->parameter_count);
}

static void print_builtin(Writer *w, const Node *node) {
    const BuiltinOverload *overload = node->compound->overload;
    for (unsigned i = 0; i < overload->parameter_count; i++)
        if (overload->parameters[i].out)
            put_line(w->p, "%s r%u_%u;", qualified_type(w, overload->parameters[i].type), node->id,
                     i + 1);
    if (overload->result)
        put_format(w->p, "%s r%u_0 = ", qualified_type(w, overload->result), node->id);
    print_builtin_call(w, node);
    Node *const *results =
        define_parts(w, node, 0, overload->result, node->compound->results.items);
    for (unsigned i = 0; i < overload->parameter_count; i++)
        if (overload->parameters[i].out)
            results = define_parts(w, node, i + 1, overload->parameters[i].type, results);
}

/* ---- Routines ---- */

static void print_routine_call(Writer *w, const Node *node) {
    FOR_EACH (result, node->compound->results)
        put_line(w->p, "%s v%u;", scalar_name((*result)->type), (*result)->id);
    put_format(w->p, "routine_%u(uniform%s%s", node->compound->callee->id,
               w->shares_arrays ? ", globals, arrays" : "", node->count ? ", " : "");
    print_operands(w, node->operands, node->count);
    FOR_EACH (result, node->compound->results)
        put_format(w->p, ", v%u", (*result)->id);
    put_line(w->p, ");");
}

/* ---- Tables ---- */

/* Each key's place on its axis, which is past the end for one outside it. */
static void print_places(Writer *w, const Node *node) {
    const IrTable *table = node->compound->table;
    for (unsigned i = 0; i < node->count; i++) {
        const Node *key = node->operands[i];
        const char *function = key->type != SCALAR_FLOAT  ? "detail::integer_place"
                               : table->tells_zeros_apart ? "detail::signed_place"
                                                          : "detail::float_place";
        put_format(w->p, "unsigned p%u_%u = glsl::%s(", node->id, i, from_header(w, function));
        if (table->axes[i].doubted)
            put_format(w->p, "glsl::%s(", from_header(w, "detail::whole_or_nan"));
        print_operand(w, key);
        put(w->p, table->axes[i].doubted ? "), " : ", ");
        GlslScalar type = key->type == SCALAR_FLOAT ? SCALAR_INT : key->type;
        print_scalar_constant(w, type, scalar_from_double(table->axes[i].first, type));
        put_line(w->p, ");");
    }
}

static void print_read(Writer *w, const Node *node) {
    const IrTable *table = node->compound->table;
    put_format(w->p, "tabled%s",
               table->lasting ? " && GLSL_FILLED(tables.lasting)"
                              : " && GLSL_PREPARED(tables.frame)");
    for (unsigned i = 0; table->partial && i < node->count; i++)
        put_format(w->p, " && p%u_%u < %u", node->id, i, table->axes[i].count);
    put_format(w->p, " ? glsl::%s<%u>(tables.%s, %zu, ", from_header(w, "detail::read_fields"),
               node->compound->results.count, table->lasting ? "lasting" : "frame",
               table->offset + (size_t)node->compound->first_field / 4 * ir_strides(table).quad);
    uint64_t stride = 1;
    for (unsigned i = 0; i < node->count; stride *= table->axes[i++].count)
        put_format(w->p, "%sp%u_%u * %u", i ? " + " : "", node->id, i, (unsigned)stride);
    put_format(w->p, "%s, %u, %u)", node->count ? "" : "0", ir_strides(table).entry,
               ir_strides(table).quad);
}

static void print_lookup(Writer *w, const Node *node) {
    const Compound *lookup = node->compound;
    from_header(w, lookup->table->lasting ? "GLSL_FILLED" : "GLSL_PREPARED");
    print_places(w, node);
    put_format(w->p, "auto f%u = ", node->id);
    print_read(w, node);
    put_format(w->p, " : glsl::%s<%u, %u>(table_%u(uniform%s",
               from_header(w, "detail::some_fields"), lookup->first_field, lookup->results.count,
               lookup->table->routine->id, node->count ? ", " : "");
    print_operands(w, node->operands, node->count);
    put_line(w->p, "));");
    FOR_EACH (each, lookup->results) {
        const Node *result = *each;
        define(w, result);
        if (result->type == SCALAR_FLOAT)
            put_line(w->p, "f%u.at[%u];", node->id, result->index);
        else
            put_line(w->p, "%s(glsl::%s(f%u.at[%u]));", scalar_name(result->type),
                     from_header(w, "floatBitsToUint"), node->id, result->index);
    }
}

void print_call_node(Writer *w, const Node *node) {
    if (node->op == IR_BUILTIN) {
        print_builtin(w, node);
    } else if (node->op == IR_CALL) {
        print_routine_call(w, node);
    } else if (node->op == IR_LOOKUP) {
        print_lookup(w, node);
    } else if (ir_has(node, TRAIT_WARP)) {
        define(w, node->compound->results.items[0]);
        put_format(w->p, "%sglsl::%s(", node->op == IR_WHOLE_WARP ? "tabled && " : "",
                   from_header(w, ir_opcodes[node->op].spelling));
        print_operands(w, node->operands, node->count);
        put_line(w->p, ");");
    } else if (node->op == IR_RECONVERGE) {
        put_line(w->p, "glsl::%s();", from_header(w, "reconverge"));
    } else {
        put_format(w->p, "::printf(\"%s\"%s", node->compound->format, node->count ? ", " : "");
        print_operands(w, node->operands, node->count);
        put_line(w->p, ");");
    }
}
