/* Lays out the struct Uniforms as a C++ compiler does, and describes it leaf by leaf. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

#include <string.h>

typedef struct Layout {
    Context *cx;
    const Symbol *variable;
    const VariableFacts *facts;
    LIST(g2c_uniform) leaves;
    char *defaults;
} Layout;

static void store_scalar(char *to, const Type *type, GlslValue value) {
    float single = (float)value.f;
    if (type->scalar == SCALAR_BOOL)
        *to = (char)value.u;
    else
        memcpy(to, type->scalar == SCALAR_FLOAT ? (void *)&single : (void *)&value,
               type->alignment);
}

static void add_leaf(Layout *layout, const char *name, const Type *type, size_t offset,
                     const GlslValue *value) {
    const Symbol *variable = layout->variable;
    const Type *base = type_base(type);
    const GlslType *about = &glsl_types[base->id];
    PUSH(layout->cx, layout->leaves,
         (g2c_uniform){.name = name,
                       .type = base->name,
                       .scalar = (g2c_scalar)base->scalar,
                       .rows = base->rows,
                       .columns = base->columns,
                       .shape = (g2c_shape)about->shape,
                       .layered = about->layered,
                       .shadow = about->shadow,
                       .count = type == base ? 1 : type->length,
                       .offset = offset,
                       .stride = type_size(base),
                       .role = layout->facts->role,
                       .used = variable->used,
                       .varying = layout->facts->varying,
                       .block = variable->block});
    for (size_t i = 0; value && i < type->components; i++)
        store_scalar(layout->defaults + offset + i * base->alignment, base, value[i]);
}

static void add_leaves(Layout *layout, const char *name, const Type *type, size_t offset,
                       const GlslValue *value) {
    if (type->kind == TYPE_STRUCT) {
        FOR_EACH (each, type->fields) {
            const Symbol *field = *each;
            offset = type_align(field->type, offset);
            add_leaves(layout, format_text(layout->cx, "%s.%s", name, field->name->text),
                       field->type, offset, value);
            offset += type_size(field->type);
            value = value ? value + field->type->components : NULL;
        }
    } else if (type->kind == TYPE_ARRAY && type->element->nesting) {
        for (size_t i = 0; i < type->length; i++)
            add_leaves(layout, format_text(layout->cx, "%s[%zu]", name, i), type->element,
                       offset + i * type_size(type->element),
                       value ? value + i * type->element->components : NULL);
    } else {
        add_leaf(layout, name, type, offset, value);
    }
}

/* The size of Uniforms, or 0 after an error. */
static size_t measure(Lowerer *lw, size_t *offsets) {
    Type whole = {.kind = TYPE_STRUCT};
    FOR_EACH (each, lw->out->uniforms) {
        Symbol *uniform = *each;
        *offsets++ = type_align(uniform->type, whole.end);
        type_add_field(lw->cx, &whole, uniform);
        if (whole.end > LIMIT_UNIFORM_BYTES) {
            report_error(lw->cx, uniform->token->at, "too-large",
                         "the uniforms take more than %d bytes; pass large tables as textures",
                         LIMIT_UNIFORM_BYTES);
            return 0;
        }
    }
    return whole.end ? type_size(&whole) : 1;
}

static bool may_have_mipmaps(const g2c_pass *pass, const g2c_uniform *sampler) {
    if (sampler->role != G2C_ROLE_CHANNEL || sampler->count > 1 ||
        sampler->channel >= pass->input_count)
        return true;
    const g2c_input *input = &pass->inputs[sampler->channel];
    return input->kind == G2C_INPUT_NONE || input->filter == G2C_FILTER_MIPMAP;
}

/* A default that the host keeps outside the GLSL must be in the struct too. */
static void take_host_default(Lowerer *lw, Symbol *uniform, const char *bytes) {
    const Type *type = uniform->type;
    if (uniform->initialiser || type->kind != TYPE_NUMERIC ||
        (!*bytes && memcmp(bytes, bytes + 1, type_size(type) - 1) == 0))
        return;
    GlslValue *value = NEW_ARRAY(lw->cx, GlslValue, type->components);
    for (uint64_t i = 0; i < type->components; i++, bytes += type->alignment) {
        float single = 0;
        memcpy(type->scalar == SCALAR_FLOAT ? (void *)&single : (void *)&value[i], bytes,
               type->alignment);
        if (type->scalar == SCALAR_FLOAT)
            value[i].f = single;
    }
    uniform->initialiser = expr_value(lw->cx, type, value);
}

bool lay_out_uniforms(Lowerer *lw) {
    Pass *pass = lw->shader->pass;
    SymbolList uniforms = lw->out->uniforms;
    size_t *offsets = NEW_ARRAY(lw->cx, size_t, uniforms.count);
    size_t *first_leaves = NEW_ARRAY(lw->cx, size_t, uniforms.count + 1);
    pass->info.uniforms_size = measure(lw, offsets);
    if (!pass->info.uniforms_size)
        return false;

    Layout layout = {.cx = lw->cx, .defaults = allocate(lw->cx, pass->info.uniforms_size)};
    for (unsigned i = 0; i < uniforms.count; i++) {
        const Symbol *uniform = layout.variable = uniforms.items[i];
        layout.facts = variable_facts(lw->out, uniform);
        add_leaves(&layout, uniform->block_instance ? uniform->block : uniform->name->text,
                   uniform->type, offsets[i],
                   uniform->initialiser ? uniform->initialiser->value : NULL);
        variable_facts(lw->out, uniform)->leaf = (unsigned)first_leaves[i];
        first_leaves[i + 1] = layout.leaves.count;
    }
    pass->info.uniforms = layout.leaves.items;
    pass->info.uniform_count = layout.leaves.count;
    pass->info.defaults = layout.defaults;
    give_roles(lw->cx, pass, layout.leaves.items, layout.defaults);
    for (unsigned i = 0; i < uniforms.count; i++)
        take_host_default(lw, uniforms.items[i], layout.defaults + offsets[i]);

    for (unsigned i = 0; layout.leaves.items && i < uniforms.count; i++)
        for (size_t leaf = first_leaves[i]; leaf < first_leaves[i + 1]; leaf++)
            variable_facts(lw->out, uniforms.items[i])->mipmapped |=
                layout.leaves.items[leaf].shape &&
                may_have_mipmaps(&pass->info, &layout.leaves.items[leaf]);
    return true;
}
