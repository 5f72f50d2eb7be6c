/* Makes the entry point shade a whole pixel: inputs, then globals, the author's code, outputs. */
#include "translator/lower/lowerer.h"

static const Type *vector_type(const Lowerer *lw, unsigned size) {
    return type_numeric(lw->types, SCALAR_FLOAT, size, 1);
}

static Expr *number(Lowerer *lw, double value) {
    GlslValue *stored = NEW(lw->cx, GlslValue);
    stored->f = value;
    return expr_value(lw->cx, vector_type(lw, 1), stored);
}

static Expr *arithmetic(Lowerer *lw, Operator op, Expr *left, Expr *right) {
    return expr_operator(lw->cx, EXPR_BINARY, op, left->type, left, right);
}

static Expr *coordinate(Lowerer *lw) {
    return expr_variable(lw->cx, lw->shader->entry->function->parameters.items[0]);
}

static Stmt *assignment(Lowerer *lw, Expr *target, Expr *value) {
    return stmt_make(lw->cx, STMT_EXPR, expr_assign(lw->cx, target, value));
}

static void set_up(Lowerer *lw, Symbol *variable, Expr *value) {
    variable->stores++;
    variable_facts(lw->out, variable)->home = HOME_PIXEL;
    PUSH(lw->cx, lw->setup, assignment(lw, expr_variable(lw->cx, variable), value));
}

static Expr *frag_coord(Lowerer *lw) {
    const Shader *shader = lw->shader;
    Expr *xy = coordinate(lw);
    if (shader->upper_left) {
        Expr *size = expr_variable(lw->cx, shader->picture_size);
        Expr *y = arithmetic(lw, OP_SUB, expr_components(lw->types, size, 1, 1),
                             expr_components(lw->types, coordinate(lw), 1, 1));
        xy = expr_make(lw->cx, EXPR_CONSTRUCT, xy->type, expr_components(lw->types, xy, 0, 1), y);
    }
    if (shader->whole_centres)
        xy = arithmetic(lw, OP_SUB, xy, number(lw, 0.5));
    Expr *whole = expr_make(lw->cx, EXPR_CONSTRUCT, vector_type(lw, 4), xy, number(lw, 0.5));
    PUSH(lw->cx, whole->operands, number(lw, 1));
    return whole;
}

static Expr *add_uniform(Lowerer *lw, const Symbol *input, const char *name, g2c_role role) {
    Symbol *uniform = variable_new(lw, name, input->type, HOME_UNIFORM);
    uniform->token = input->token;
    uniform->used = input->used;
    variable_facts(lw->out, uniform)->role = role;
    variable_facts(lw->out, uniform)->varying = role == G2C_ROLE_USER;
    PUSH(lw->cx, lw->out->uniforms, uniform);
    return expr_variable(lw->cx, uniform);
}

/* A vec2 input runs across the picture, as texture coordinates do. */
static void interpolate(Lowerer *lw, Symbol *input) {
    const char *name = input->name->text;
    Expr *start = add_uniform(lw, input, name, G2C_ROLE_USER);
    Expr *step =
        add_uniform(lw, input, format_text(lw->cx, "%s_step", name), G2C_ROLE_VARYING_STEP);
    set_up(lw, input, arithmetic(lw, OP_ADD, start, arithmetic(lw, OP_MUL, step, coordinate(lw))));
}

void connect_inputs(Lowerer *lw) {
    Shader *shader = lw->shader;
    if (shader->picture_size)
        variable_facts(lw->out, shader->picture_size)->role = G2C_ROLE_RESOLUTION;
    if (shader->debug_pixel)
        variable_facts(lw->out, shader->debug_pixel)->role = G2C_ROLE_DEBUG_PIXEL;
    FOR_EACH (each, shader->globals) {
        Symbol *global = *each;
        if (!is_kept(lw->out, global))
            continue;
        if (global == shader->frag_coord && shader->entry)
            set_up(lw, global, frag_coord(lw));
        if (home_of(lw->out, global) != HOME_UNIFORM)
            continue;
        variable_facts(lw->out, global)->varying = global->storage == STORAGE_INPUT;
        if (variable_facts(lw->out, global)->varying && global->type == vector_type(lw, 2) &&
            shader->entry)
            interpolate(lw, global);
        else
            PUSH(lw->cx, lw->out->uniforms, global);
    }
}

/* Missing components are (0, 0, 0, 1), as when GL reads a narrower target. */
static Expr *as_color(Lowerer *lw, Expr *output) {
    if (output->type == vector_type(lw, 4))
        return output;
    Expr *color = expr_make(lw->cx, EXPR_CONSTRUCT, vector_type(lw, 4), output, NULL);
    for (unsigned i = output->type->rows; i < 4; i++)
        PUSH(lw->cx, color->operands, number(lw, i == 3));
    return color;
}

static Expr *element(Lowerer *lw, Symbol *variable, unsigned index) {
    Expr *whole = expr_variable(lw->cx, variable);
    if (variable->type->kind != TYPE_ARRAY)
        return whole;
    return expr_make(lw->cx, EXPR_INDEX, variable->type->element, whole,
                     expr_integer(lw->types, (int32_t)index));
}

static void hand_back_outputs(Lowerer *lw, Symbol *color, StmtList *statements) {
    LIST(g2c_output) described = {0};
    unsigned count = 0;
    FOR_EACH (output, lw->shader->outputs)
        count += output_count(*output);
    if (count > 1)
        color->type = type_array(lw->types, color->type, count);
    FOR_EACH (each, lw->shader->outputs) {
        Symbol *output = *each;
        for (unsigned i = 0; i < output_count(output); i++) {
            PUSH(lw->cx, *statements,
                 assignment(lw, element(lw, color, described.count),
                            as_color(lw, element(lw, output, i))));
            const char *name = output->name->text;
            if (output->type->kind == TYPE_ARRAY)
                name = format_text(lw->cx, "%s[%u]", name, i);
            PUSH(lw->cx, described,
                 (g2c_output){name, type_base(output->type)->name, (unsigned)output->location + i});
        }
    }
    if (!count)
        PUSH(lw->cx, described, (g2c_output){"color", "vec4", 0});
    lw->shader->pass->info.outputs = described.items;
    lw->shader->pass->info.output_count = described.count;
}

static void note_name(void *data, Expr *e) {
    *(bool *)data |= e->kind == EXPR_NAME || !e->value;
}

static void note_author_call(void *data, Expr *e) {
    *(bool *)data |= e->kind == EXPR_CALL && !e->call.function->from_host;
}

/* An initialiser made of literals stays beside its field. The others run in the author's order. */
static void initialise_globals(Lowerer *lw, StmtList *statements) {
    FOR_EACH (each, lw->shader->globals) {
        Symbol *global = *each;
        bool names_something = false;
        walk_expr(global->initialiser, note_name, &names_something);
        /* A library's struct comes last, with every constant in sight. */
        if (!lw->shader->entry)
            names_something = global->initialiser && !global->initialiser->value;
        if (!is_kept(lw->out, global) || home_of(lw->out, global) != HOME_PIXEL || !names_something)
            continue;
        PUSH(lw->cx, *statements,
             assignment(lw, expr_variable(lw->cx, global), global->initialiser));
        global->initialiser = NULL;
    }
}

static void gather_state(Lowerer *lw) {
    SymbolList *state = &lw->out->state;
    FOR_EACH (global, lw->shader->globals)
        if (is_kept(lw->out, *global) && home_of(lw->out, *global) == HOME_PIXEL)
            PUSH(lw->cx, *state, *global);
    FOR_EACH (field, *state)
        variable_facts(lw->out, *field)->by_reference =
            (*field)->indexed && state->count > 1 && lw->shader->entry;
}

static Stmt *return_shaded(Lowerer *lw) {
    static const GlslValue yes = {.u = 1};
    const Type *truth = lw->shader->entry->type = type_scalar(lw->types, SCALAR_BOOL);
    Expr *shaded = expr_value(lw->cx, truth, &yes);
    if (lw->out->discarded)
        shaded = expr_operator(lw->cx, EXPR_UNARY, OP_NOT, truth,
                               expr_variable(lw->cx, lw->out->discarded), NULL);
    return stmt_make(lw->cx, STMT_RETURN, shaded);
}

static void add_library_initialiser(Lowerer *lw) {
    StmtList statements = {0};
    initialise_globals(lw, &statements);
    if (!statements.count)
        return;
    Symbol *function = lw->out->initialiser = synthetic_function(lw, "initialise");
    body_of(function)->statements = statements;
    PUSH(lw->cx, lw->shader->functions, function);
}

void complete_entry(Lowerer *lw) {
    gather_state(lw);
    Symbol *entry = lw->shader->entry;
    if (!entry) {
        add_library_initialiser(lw);
        return;
    }
    Stmt *body = body_of(entry);
    StmtList statements = lw->setup;
    bool author_called = false;
    FOR_EACH (s, body->statements) {
        if (!author_called) {
            walk_all_exprs(*s, note_author_call, &author_called);
            if (author_called)
                initialise_globals(lw, &statements);
        }
        PUSH(lw->cx, statements, *s);
    }
    Symbol *color = entry->function->parameters.items[1];
    color->direction = DIRECTION_OUT;
    hand_back_outputs(lw, color, &statements);
    PUSH(lw->cx, statements, return_shaded(lw));
    body->statements = statements;
}
