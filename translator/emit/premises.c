/* Asserts what the text takes for granted about a named constant. */
#include "translator/check/constants.h"
#include "translator/emit/printer.h"

static void begin_assertion(Printer *p, const Symbol *constant) {
    if (p->uses)
        header_use_name(p->uses, "GLSL_PREMISE");
    end_line(p);
    put_format(p, "GLSL_PREMISE(%s, ", constant->name->text);
    p->continued = true;
}

static void end_assertion(Printer *p, const char *reason) {
    put(p, ");");
    wrap_line(p);
    put_format(p, " // %s", reason);
    finish_line(p, NULL);
}

/* A struct has no constexpr comparison. */
static void print_equalities(Printer *p, const char *name, const Type *type, const GlslValue *value,
                             bool first) {
    if (type_base(type)->kind == TYPE_NUMERIC) {
        put(p, first ? "" : " && ");
        allow_break(p);
        put_format(p, "%s == ", name);
        print_value(p, type, value, true);
        use_equality(p, type);
        return;
    }
    bool is_array = type->kind == TYPE_ARRAY;
    for (unsigned i = 0; i < (is_array ? type->length : type->fields.count); i++) {
        const Type *part = is_array ? type->element : type->fields.items[i]->type;
        print_equalities(p,
                         is_array
                             ? format_text(p->cx, "%s[%u]", name, i)
                             : format_text(p->cx, "%s.%s", name, name_of(p, type->fields.items[i])),
                         part, value, first && i == 0);
        value += part->components;
    }
}

void print_premises(Printer *p, const Symbol *constant) {
    static const char *const reasons[] = {
        [RELIED_ON_BY_DIRECTIVE] = "the preprocessor used it",
        [RELIED_ON_BY_EXPANSION] = "it is also expanded in place",
        [RELIED_ON_BY_VALUE] = "a value was worked out from it",
        [RELIED_ON_BY_SIZE] = "a size was worked out from it",
    };
    if (!p->lowered->editable || !is_named_constant(p->lowered, constant))
        return;
    const Premises *premises = premises_of(p->lowered, constant);
    const char *name = name_of(p, constant);
    /* NaN equals nothing, so it cannot be asserted. */
    if (premises->on_value && values_equal(constant->type, constant->value, constant->value)) {
        begin_assertion(p, constant);
        print_equalities(p, name, constant->type, constant->value, true);
        end_assertion(p, reasons[premises->on_value]);
        return;
    }
    FOR_EACH (test, premises->tests) {
        begin_assertion(p, constant);
        put_format(p, "%s %s", name, (*test)->text);
        end_assertion(p, "an #if tested it");
    }
    if (premises->on_range) {
        const char *suffix = constant->type->scalar == SCALAR_UINT ? "u" : "";
        begin_assertion(p, constant);
        put_format(p, "%s >= %d%s && %s <= %d%s", name, premises->low, suffix, name, premises->high,
                   suffix);
        end_assertion(p, "for integer operators");
    }
}

/* ---- Across passes ---- */

typedef struct Pool {
    Reliance on_value;
    bool on_range;
    NameList tests;
} Pool;

static Pool *pool_at(Table *pools, Location at, const Name *name) {
    Context *cx = pools->cx;
    const uint32_t key[] = {place_key(cx, at)->id, name->id};
    return ENTRY(pools, Pool, intern(cx, (const char *)key, sizeof key));
}

static void pool_macro(Table *pools, const Lowered *lowered, const Macro *macro) {
    bool in_place = macro->expanded && !macro_constant(lowered, macro);
    if (macro->takes_arguments || !(in_place || macro->consumed || macro->tests.count))
        return;
    Pool *pool = pool_at(pools, macro->at, macro->name);
    if (in_place || macro->consumed)
        pool->on_value = macro->consumed ? RELIED_ON_BY_DIRECTIVE : RELIED_ON_BY_EXPANSION;
    FOR_EACH (test, macro->tests) {
        bool known = false;
        FOR_EACH (other, pool->tests)
            known |= *other == *test;
        if (!known)
            PUSH(pools->cx, pool->tests, *test);
    }
}

/* Gives to the pool, or with `taking`, takes from it. */
static void pool_constant(Table *pools, const Lowered *lowered, const Symbol *constant,
                          bool taking) {
    const Macro *macro = variable_facts(lowered, constant)->macro;
    Location at = macro ? macro->at : constant->token->at;
    if (!at.source)
        return;
    Premises *own = premises_of(lowered, constant);
    Pool *pool = pool_at(pools, at, constant->name);
    if (taking) {
        own->on_value = pool->on_value;
        own->on_range = pool->on_range && own->high;
        own->tests = pool->tests.count ? pool->tests : own->tests;
    } else {
        pool->on_value = pool->on_value ? pool->on_value : own->on_value;
        pool->on_range |= own->on_range;
    }
}

void pool_premises(Context *cx, PassCodeList passes) {
    Table *pools = table_new(cx);
    FOR_EACH (pass, passes)
        FOR_EACH (macro, pass->lowered->shader->pass->unit->macros)
            pool_macro(pools, pass->lowered, *macro);
    for (int taking = 0; taking <= 1; taking++)
        FOR_EACH (pass, passes)
            FOR_EACH (symbol, pass->lowered->shader->symbols)
                if (is_named_constant(pass->lowered, *symbol))
                    pool_constant(pools, pass->lowered, *symbol, taking);
}
