/* --expose: finds the types and the values of the constants that are to become uniforms. */
#include "translator/expose.h"

#include "translator/base/diagnostics.h"
#include "translator/check/constants.h"
#include "translator/lower/lower.h"

typedef LIST(const char *) Names;

typedef struct Wish {
    const Name *name;
    const Symbol *constant; /* the first of that name */
    bool settled;           /* it is a uniform already, or has been refused */
} Wish;

static const char *obstacle(const Lowered *lowered, const Symbol *constant, const Symbol *earlier) {
    const Premises *premises = premises_of(lowered, constant);
    const Macro *macro = variable_facts(lowered, constant)->macro;
    if (constant->type->kind != TYPE_NUMERIC)
        return "it is no number, vector or matrix";
    if (!constant->value)
        return constant->stores ? "the shader writes to it" : "its value is no constant";
    if (macro && (macro->consumed || macro->tests.count))
        return "the preprocessor needs its value; --define gives it another";
    if (premises->on_value == RELIED_ON_BY_EXPANSION)
        return "it is not always a whole expression; put its #define in brackets";
    if (earlier && (earlier->type != constant->type ||
                    !values_equal(constant->type, earlier->value, constant->value)))
        return "the shader gives that name to different constants";
    return NULL;
}

static void consider(const Lowered *lowered, const Symbol *symbol, Wish *wish) {
    const Macro *macro = variable_facts(lowered, symbol)->macro;
    if (wish->settled || symbol->name != wish->name || symbol->kind != SYMBOL_VARIABLE)
        return;
    wish->settled = symbol->storage == STORAGE_UNIFORM;
    if (wish->settled || (symbol->synthetic && !macro) ||
        !(symbol->storage == STORAGE_GLOBAL ||
          (symbol->storage == STORAGE_LOCAL && symbol->constant)))
        return;
    const char *why = obstacle(lowered, symbol, wish->constant);
    if (why)
        report_error(lowered->shader->cx, macro ? macro->at : symbol->token->at, "cannot-expose",
                     "'%s' cannot be exposed: %s", wish->name->text, why);
    wish->settled = why != NULL;
    wish->constant = symbol;
}

static HostName as_uniform(Context *cx, const Symbol *constant) {
    const Type *type = constant->type;
    double *values = NEW_ARRAY(cx, double, type->components);
    for (uint64_t i = 0; i < type->components; i++)
        values[i] = value_convert(constant->value[i], type->scalar, SCALAR_DOUBLE).f;
    const char *name = constant->name->text;
    return (HostName){.name = name,
                      .declaration = format_text(cx, "uniform %s %s;", type->name, name),
                      .always = true,
                      .values = values,
                      .value_count = (unsigned)type->components};
}

static HostNameList grant(Context *cx, const Project *project, Names *missing) {
    size_t count = cx->options->exposed_count;
    Wish *wishes = NEW_ARRAY(cx, Wish, count);
    Table *wished = table_new(cx);
    for (size_t i = 0; i < count; i++) {
        wishes[i].name = intern_text(cx, cx->options->exposed[i]);
        wishes[i].settled = (*ENTRY(wished, unsigned, wishes[i].name))++ > 0;
    }
    Types *types = types_new(cx);
    HostNameList uniforms = {0};
    FOR_EACH (pass, project->passes) {
        Shader *shader = check_pass(cx, types, pass);
        const Lowered *lowered = shader ? lower_shader(shader) : NULL;
        if (!lowered)
            return uniforms;
        FOR_EACH (symbol, shader->symbols)
            for (size_t i = 0; i < count; i++)
                consider(lowered, *symbol, &wishes[i]);
    }
    for (const Wish *wish = wishes; wish < wishes + count; wish++) {
        if (wish->constant && !wish->settled)
            PUSH(cx, uniforms, as_uniform(cx, wish->constant));
        else if (!wish->settled)
            PUSH(cx, *missing, wish->name->text);
    }
    return uniforms;
}

HostNameList find_exposed(Context *cx, const char *path, const char *text, size_t size) {
    const g2c_options *options = cx->options;
    if (!options->exposed_count || options->unpack)
        return (HostNameList){0};
    g2c_options *trial = NEW(cx, g2c_options);
    *trial = *options;
    trial->level = G2C_LEVEL_PORT;
    trial->preprocess_only = false;
    trial->name_space = NULL;
    cx->options = trial;
    MessageMark mark = messages_mark(cx);
    Names missing = {0};
    Project project = {0};
    HostNameList uniforms = {0};
    if (project_load(cx, path, text, size, &project))
        uniforms = grant(cx, &project, &missing);
    cx->options = options;
    if (!cx->error_count) {
        messages_rewind(cx, mark);
        cx->constant_values = 0;
    }
    FOR_EACH (name, missing)
        report_unmatched_option(
            cx, &project, "cannot-expose",
            format_text(
                cx,
                "'%s' cannot be exposed: the code uses no constant of that name; --define changes a macro that only #if tests",
                *name));
    return uniforms;
}

void blame_exposed(Context *cx, HostNameList exposed) {
    cx->dropping_notes = false;
    FOR_EACH (uniform, exposed)
        report_note(cx, (Location){0},
                    "'%s' is exposed, so it is no longer a constant; --define keeps it one",
                    uniform->name);
}
