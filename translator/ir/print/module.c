/* Prints a module's arrays and routines, and the documented names around them. All else is in a
 * namespace whose name GLSL reserves, so nothing meets a name of the author's. */
#include "translator/ir/print/print.h"
#include "translator/ir/print/writer.h"
#include "translator/ir/tables/tables.h"

#define INNER "gl_optimised"

static const IrTable *table_of(const Module *module, const Routine *routine) {
    FOR_EACH (table, module->tables)
        if ((*table)->routine == routine)
            return *table;
    return NULL;
}

/* ---- Arrays ---- */

static void print_constant_array(Writer *w, const Array *array) {
    put_format(w->p, "%s %s a%u[%u] = {", from_header(w, "GLSL_CONST"), scalar_name(array->type),
               array->id, array->length);
    for (uint32_t i = 0; i < array->length; i++) {
        put(w->p, i ? ", " : "");
        allow_break(w->p);
        print_scalar_constant(w, array->type, array->constants[i]);
    }
    put_line(w->p, "};");
}

static void declare_array(Writer *w, const Array *array) {
    put_line(w->p, "%s a%u[%u];", scalar_name(array->type), array->id, array->length);
}

/* Indexing an array would push the single values out of the registers, if they stood beside it. */
static void print_shared_struct(Writer *w, const char *name, bool single) {
    put_line(w->p, "struct %s {", name);
    w->p->indent++;
    FOR_EACH (array, w->module->arrays)
        if ((*array)->shared && !(*array)->constants && ((*array)->length == 1) == single)
            declare_array(w, *array);
    w->p->indent--;
    put_line(w->p, "};");
}

static bool shares_arrays(const Module *module) {
    FOR_EACH (array, module->arrays)
        if ((*array)->shared && !(*array)->constants)
            return true;
    return false;
}

static void print_arrays(Writer *w) {
    FOR_EACH (array, w->module->arrays)
        if ((*array)->constants)
            print_constant_array(w, *array);
    if (w->shares_arrays) {
        print_shared_struct(w, "Globals", true);
        print_shared_struct(w, "Arrays", false);
    }
}

/* ---- Routines ---- */

static const char *colour_type(Writer *w) {
    size_t count = w->module->pass->output_count;
    from_header(w, "vec4");
    return count > 1
               ? format_text(w->p->cx, "glsl::%s<glsl::vec4, %zu>", from_header(w, "array"), count)
               : "glsl::vec4";
}

static void print_entry_return(Writer *w, const Node *exit) {
    for (unsigned i = 1; i < exit->count; i++) {
        if (w->module->pass->output_count > 1)
            put_format(w->p, "color.elements[%u]", (i - 1) / 4);
        else
            put(w->p, "color");
        put_format(w->p, ".%c = ", "xyzw"[(i - 1) % 4]);
        print_operand(w, exit->operands[i]);
        put_line(w->p, ";");
    }
    put(w->p, "return ");
    print_operand(w, exit->operands[0]);
    put_line(w->p, ";");
}

static void print_table_return(Writer *w, const Node *exit) {
    put(w->p, "return {{");
    for (unsigned i = 0; i < exit->count; i++) {
        bool is_float = exit->operands[i]->type == SCALAR_FLOAT;
        put(w->p, i ? ", " : "");
        allow_break(w->p);
        if (!is_float)
            put_format(w->p, "glsl::%s(", from_header(w, "uintBitsToFloat"));
        print_operand(w, exit->operands[i]);
        put(w->p, is_float ? "" : ")");
    }
    put_line(w->p, "}};");
}

void print_return(Writer *w, const Node *exit) {
    if (w->routine == w->module->entry) {
        print_entry_return(w, exit);
    } else if (table_of(w->module, w->routine)) {
        print_table_return(w, exit);
    } else {
        for (unsigned i = 0; i < exit->count; i++) {
            put_format(w->p, "out_%u = ", i);
            print_operand(w, exit->operands[i]);
            put_line(w->p, ";");
        }
        put_line(w->p, "return;");
    }
}

static void print_entry_head(Writer *w) {
    Node *const *parameters = w->routine->body->compound->parameters.items;
    /* As a template, it could take the CUDA front end exponential time. */
    if (w->module->tables.count)
        put_line(w->p, "// Without `tabled`, it works out each table's entries as it needs them.");
    put_line(w->p, "GLSL_INLINE bool shade(const Uniforms &uniform, %sglsl::%s coord, %s &color) {",
             w->module->tables.count ? "const GlslTables &tables, bool tabled, " : "",
             from_header(w, "vec2"), colour_type(w));
    w->p->indent++;
    put_line(w->p, "float v%u = coord.x, v%u = coord.y;", parameters[0]->id, parameters[1]->id);
    if (w->shares_arrays)
        put_line(w->p, "Globals globals = {}; Arrays arrays = {};");
}

static void print_routine_head(Writer *w) {
    const Compound *signature = w->routine->body->compound;
    const IrTable *fills = table_of(w->module, w->routine);
    /* The pixels seldom call a table's routine, so no copy of it is worth compiling. */
    if (fills)
        put_format(w->p, "%s glsl::%s<%u> table_%u(const Uniforms &uniform",
                   from_header(w, "GLSL_OUT_OF_LINE"), from_header(w, "detail::fields"),
                   signature->results.count, w->routine->id);
    else
        put_format(w->p, "GLSL_FN void routine_%u(const Uniforms &uniform%s", w->routine->id,
                   w->shares_arrays ? ", Globals &globals, Arrays &arrays" : "");
    FOR_EACH (parameter, signature->parameters)
        put_format(w->p, ", %s v%u", scalar_name((*parameter)->type), (*parameter)->id);
    for (unsigned i = 0; !fills && i < signature->results.count; i++)
        put_format(w->p, ", %s &out_%u", scalar_name(signature->results.items[i]->type), i);
    put_line(w->p, ") {");
    w->p->indent++;
}

static void print_routine(Writer *w, const Routine *routine) {
    w->routine = routine;
    plan_expressions(w);
    w->p->blank_line = true;
    if (routine == w->module->entry)
        print_entry_head(w);
    else
        print_routine_head(w);
    unsigned declared = 0;
    FOR_EACH_ID (node, routine)
        if (ir_has(node, TRAIT_ACCESSES) && node->array->user == routine &&
            node->array->place == declared && ++declared && !node->array->shared &&
            !node->array->constants)
            declare_array(w, node->array);
    print_nodes(w, ir_block(routine->body, 0));
    w->p->indent--;
    put_line(w->p, "}");
}

/* ---- Filling the tables ---- */

static void print_table_filling(Writer *w, const IrTable *table) {
    put_line(w->p, "if (const unsigned i = entry - %u; i < %u)", table->first_entry,
             ir_entry_count(table));
    w->p->indent++;
    put_format(w->p, "glsl::%s(tables.%s, %zu + i * %u, %u, table_%u(uniform",
               from_header(w, "detail::write_fields"), table->lasting ? "lasting" : "frame",
               table->offset, ir_strides(table).entry, ir_strides(table).quad, table->routine->id);
    uint32_t stride = 1;
    FOR_EACH (key, table->routine->body->compound->parameters) {
        Axis axis = table->axes[(*key)->index];
        put_format(w->p, ", %s(%s(i / %u %% %u) + ", scalar_name((*key)->type),
                   (*key)->type == SCALAR_FLOAT ? "float" : "", stride, axis.count);
        print_scalar_constant(w, (*key)->type, scalar_from_double(axis.first, (*key)->type));
        put(w->p, ")");
        stride *= axis.count;
    }
    put_line(w->p, "));");
    w->p->indent--;
}

static void print_filler(Writer *w, const char *name, bool lasting) {
    w->p->blank_line = true;
    put_line(
        w->p,
        "GLSL_INLINE void %s(const Uniforms &uniform, const GlslTables &tables, unsigned entry) {",
        name);
    w->p->indent++;
    FOR_EACH (table, w->module->tables)
        if ((*table)->lasting == lasting)
            print_table_filling(w, *table);
    w->p->indent--;
    put_line(w->p, "}");
}

static void print_filling_kernel(Writer *w, const g2c_tables *tables, const char *filler) {
    if (tables->kernel)
        print_kernel_around(w->p, tables->kernel,
                            format_text(w->p->cx, "%s<" INNER "::%s>(uniform, target, tables)",
                                        from_header(w, "detail::fill_entries"), filler));
}

/* ---- The whole ---- */

static void print_shade_pixel(Writer *w) {
    w->p->blank_line = true;
    put_line(w->p, "// " SHADE_PIXEL_COMMENT);
    put_line(w->p,
             "GLSL_FN bool shade_pixel(const Uniforms &uniform, glsl::vec2 coord, %s &color) {",
             colour_type(w));
    w->p->indent++;
    put_line(w->p, "return " INNER "::%s coord, color);",
             w->module->tables.count ? "shade(uniform, {}, false," : "shade(uniform,");
    w->p->indent--;
    put_line(w->p, "}");
}

void ir_print(Printer *p, const void *code) {
    const Module *module = code;
    const g2c_pass *pass = module->pass;
    Writer *w = &(Writer){.p = p, .module = module, .shares_arrays = shares_arrays(module)};
    from_header(w, "GLSL_INLINE");
    print_uniforms_alone(p);
    put_line(p, "// Made by the optimiser. To change it, change the GLSL; -O0 gives code to edit.");
    put_line(p, "namespace " INNER " {");
    print_usings(w);
    print_arrays(w);
    FOR_EACH (routine, module->routines)
        print_routine(w, *routine);
    if (pass->frame_tables.kernel)
        print_filler(w, "prepare", false);
    if (pass->lasting_tables.kernel)
        print_filler(w, "tabulate", true);
    put_line(p, "} // namespace " INNER);
    print_shade_pixel(w);
    print_filling_kernel(w, &pass->frame_tables, "prepare");
    print_filling_kernel(w, &pass->lasting_tables, "tabulate");
    print_kernel(p, INNER "::shade");
}
