/* Runs the IR, one pixel at a time. There are no textures and no neighbours here, so what needs
 * them gets a made-up value. */
#include "compat-header/abi.h"
#include "translator/ir/analysis/analysis.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PIXELS = 96,
    FEWEST_PIXELS = 6,
    ENOUGH_STEPS = 150000, /* no more pixels are started after these */
    MOST_STEPS_OF_PIXEL = 400000,
    FINGERPRINT_PIXELS = 3,
    TEXTURE_SIDE = 256,
    MOST_GATHERED = 256,
    WARP_HEIGHT = IR_LANES / GLSL_WARP_WIDTH,
};

typedef struct Machine {
    Module *module;
    char *uniforms;
    Scalar **values;      /* by a routine's id, and then a node's */
    Scalar **memory;      /* by an array's id */
    Observation *seen;    /* of the entry's nodes; or NULL */
    const Ranges *ranges; /* of the entry's values, which are then held to them; or NULL */
    const Node *stray;    /* one that was outside */
    long steps_left;
    bool delicate; /* it has met a value that the identities may change */
    /* What the pixel in the opposite corner of the warp gave to each minimum and maximum. */
    float gathered[MOST_GATHERED];
    unsigned gathered_count, gathers;
    bool has_warps, is_opposite;
} Machine;

/* ---- A frame ---- */

static double role_value(g2c_role role, unsigned component, const double size[3], double time) {
    switch (role) {
    case G2C_ROLE_RESOLUTION:
    case G2C_ROLE_CHANNEL_RESOLUTION: return size[component < 2 ? component : 2];
    case G2C_ROLE_TIME:
    case G2C_ROLE_CHANNEL_TIME: return time;
    case G2C_ROLE_TIME_DELTA: return 1 / 60.0;
    case G2C_ROLE_FRAME:
    case G2C_ROLE_FRAME_NUMBER: return floor(60 * time);
    case G2C_ROLE_FRAME_RATE: return 60;
    case G2C_ROLE_SAMPLE_RATE: return 44100;
    case G2C_ROLE_VARYING_STEP: return 1 / size[component & 1];
    case G2C_ROLE_SURFACE_STEP: return 1 / size[1];
    case G2C_ROLE_ASPECT: return component ? 1 : size[0] / size[1];
    case G2C_ROLE_PROGRESS: return time - floor(time);
    default: return NAN; /* the default stays */
    }
}

static size_t size_of(GlslScalar type) {
    return type == SCALAR_BOOL ? 1 : type == SCALAR_DOUBLE ? 8 : 4;
}

static void set_uniforms(Machine *m, const double size[3], double time) {
    const g2c_pass *pass = m->module->pass;
    for (const g2c_uniform *u = pass->uniforms; u < pass->uniforms + pass->uniform_count; u++)
        for (size_t i = 0; u->role != G2C_ROLE_USER && i < u->count * u->rows; i++) {
            GlslScalar type = (GlslScalar)u->scalar;
            double value = role_value(u->role, i % u->rows, size, time);
            Scalar scalar = scalar_from_double(value, type);
            if (!isnan(value))
                memcpy(m->uniforms + u->offset + i * size_of(type), &scalar, size_of(type));
        }
}

/* ---- Nodes ---- */

static Scalar get(const Scalar *values, const Node *value) {
    return ir_is_constant(value) ? value->value : values[value->id];
}

/* Reservoir sampling. */
static void sample(Machine *m, Observation *seen, double number) {
    if (number != floor(number) && !isnan(number)) {
        seen->samples = NULL;
        seen->sample_count = 0;
        return;
    }
    if (!seen->samples)
        seen->samples = NEW_ARRAY(m->module->cx, float, OBSERVATION_SAMPLES);
    uint64_t runs = (uint64_t)seen->runs, draw = runs * 0x9E3779B97F4A7C15U;
    draw = ((draw ^ draw >> 31) * 0xBF58476D1CE4E5B9U >> 32) * runs >> 32;
    if (runs <= OBSERVATION_SAMPLES)
        seen->samples[seen->sample_count++] = (float)number;
    else if (draw < OBSERVATION_SAMPLES)
        seen->samples[draw] = (float)number;
}

static bool is_within(Interval range, double number) {
    return isnan(number) ? range.nan
                         : number >= range.low && number <= range.high &&
                               (!range.whole || number == floor(number));
}

static void put(Machine *m, Scalar *values, const Node *node, Scalar value) {
    values[node->id] = value;
    double number = scalar_as_double(value, node->type);
    m->delicate |= !isfinite(number);
    if (values != m->values[m->module->entry->id])
        return;
    if (m->ranges && ir_is_value(node) && !is_within(ir_range(m->ranges, node), number))
        m->stray = m->stray ? m->stray : node;
    if (!m->seen)
        return;
    Observation *seen = &m->seen[node->id];
    seen->runs++;
    seen->zeros += number == 0;
    if (ir_is_value(node) && (seen->runs == 1 || seen->samples))
        sample(m, seen, number);
}

static Scalar *element(Machine *m, const Node *access, const Scalar *values) {
    const Array *array = access->array;
    if (!m->memory[array->id])
        m->memory[array->id] = IR_SCRATCH(m->module, Scalar, array->length);
    return m->memory[array->id] + (access->count ? get(values, access->operands[0]).u : 0);
}

static Scalar run_simple(Machine *m, const Node *node, const Scalar *values) {
    Scalar given[IR_MAX_ARITY] = {0}, result = {0};
    for (unsigned i = 0; i < node->count; i++)
        given[i] = get(values, node->operands[i]);
    switch (node->op) {
    case IR_UNIFORM: memcpy(&result, m->uniforms + given[0].u, size_of(node->type)); return result;
    case IR_LOAD:
        return node->array->constants ? node->array->constants[given[0].u]
                                      : *element(m, node, values);
    case IR_STORE: *element(m, node, values) = given[1]; return result;
    case IR_CLEAR:
        memset(element(m, node, values), 0, node->array->length * sizeof result);
        m->steps_left -= node->array->length / 16;
        return result;
    default:
        /* Only as a constant has a negative number any powers. */
        if (node->op == IR_POW && given[0].f < 0)
            return scalar_from_double(NAN, node->type);
        /* These two tell the zeros apart. */
        m->delicate |= (node->op == IR_ATAN2 || node->op == IR_BIT_CAST) && given[0].f == 0;
        return ir_evaluate(node->op, node->type, node->operands, given);
    }
}

/* A texel is a smooth function of all the operands, and a derivative is small. */
static void make_up(Machine *m, const Node *node, Scalar *values) {
    double sum = 0;
    for (unsigned i = 0; i < node->count; i++)
        sum += (7 + i) * scalar_as_double(get(values, node->operands[i]), node->operands[i]->type);
    bool samples = node->compound->overload->code == BUILTIN_SAMPLING;
    FOR_EACH (result, node->compound->results) {
        double wave = 0.5 + 0.5 * sin(sum + (*result)->index);
        double value = !ir_is_real((*result)->type) ? TEXTURE_SIDE : samples ? wave : wave / 512;
        put(m, values, *result, scalar_from_double(value, (*result)->type));
    }
}

static void run_builtin(Machine *m, const Node *node, Scalar *values) {
    const BuiltinOverload *overload = node->compound->overload;
    if (overload->derivative || overload->code == BUILTIN_SAMPLING) {
        make_up(m, node, values);
        return;
    }
    GlslValue given[16] = {0}, results[16] = {0};
    const GlslValue *arguments[BUILTIN_MAX_PARAMETERS] = {0};
    for (unsigned i = 0; i < node->count; i++) {
        Scalar value = get(values, node->operands[i]);
        GlslScalar type = node->operands[i]->type;
        given[i] = ir_is_real(type) ? (GlslValue){.f = scalar_as_double(value, type)}
                                    : (GlslValue){.u = value.u};
    }
    for (unsigned i = 0, at = 0; at < node->count; i++) {
        const GlslType *type = &glsl_types[overload->parameters[i].type];
        arguments[i] = given + at;
        at += type->rows * type->columns;
    }
    builtin_reference(overload, arguments, results);
    /* A matrix's inverse takes as long as thousands of other nodes. */
    m->steps_left -= (long)node->count * node->count * node->compound->results.count;
    FOR_EACH (result, node->compound->results)
        put(m, values, *result, scalar_from_checker(results[(*result)->index], (*result)->type));
}

/* The other pixels of a warp are taken to lie as far from this one as its opposite corner does. */
static float gather(Machine *m, float own, float side) {
    unsigned at = m->gathers++;
    if (m->is_opposite && at < MOST_GATHERED)
        m->gathered[m->gathered_count++] = own;
    float distance = at < m->gathered_count ? fabsf(m->gathered[at] - own) : 0;
    return distance > 0 && isfinite(own) ? own + side * distance : own;
}

static void run_for_warp(Machine *m, const Node *node, Scalar *values) {
    Scalar value = node->count ? get(values, node->operands[0]) : (Scalar){0};
    if (node->op == IR_WARP_MIN || node->op == IR_WARP_MAX)
        value.f = gather(m, value.f, node->op == IR_WARP_MIN ? -1 : 1);
    value.u += node->op == IR_WHOLE_WARP || node->op == IR_NEXT_LANE;
    put(m, values, node->compound->results.items[0], value);
}

/* ---- Control ---- */

/* These return the jump that leaves, or NULL where the steps have run out. */
static const Node *run_block(Machine *m, const Block *block, Scalar *values);

static const Node *run_loop(Machine *m, const Node *loop, Scalar *values) {
    NodeList parameters = loop->compound->parameters;
    for (const Node *from = loop;;) {
        /* A parameter's next value may be another's present one. There is room before the values.
         */
        Scalar *next = values - parameters.count;
        for (unsigned i = 0; i < parameters.count; i++)
            next[i] = get(values, from->operands[i]);
        for (unsigned i = 0; i < parameters.count; i++)
            put(m, values, parameters.items[i], next[i]);
        from = run_block(m, ir_block(loop, 0), values);
        if (!from || from->op != IR_REPEAT)
            return from;
    }
}

static Scalar *values_for(Machine *m, const Routine *routine) {
    if (!m->values[routine->id])
        m->values[routine->id] =
            IR_SCRATCH(m->module, Scalar, 2 * routine->nodes.count) + routine->nodes.count;
    return m->values[routine->id];
}

static bool run_call(Machine *m, const Node *call, Scalar *values) {
    const Compound *compound = call->compound;
    const Routine *callee = call->op == IR_CALL ? compound->callee : compound->table->routine;
    unsigned first = call->op == IR_CALL ? 0 : compound->first_field;
    Scalar *own = values_for(m, callee);
    FOR_EACH (parameter, callee->body->compound->parameters)
        own[(*parameter)->id] = get(values, call->operands[(*parameter)->index]);
    const Node *exit = run_block(m, ir_block(callee->body, 0), own);
    for (unsigned i = 0; exit && i < compound->results.count; i++)
        put(m, values, compound->results.items[i], get(own, exit->operands[first + i]));
    return exit != NULL;
}

static const Node *run_block(Machine *m, const Block *block, Scalar *values) {
    for (const Node *node = block->first; m->steps_left-- > 0; node = node->next) {
        bool simple = !ir_has(node, TRAIT_COMPOUND) && !ir_has(node, TRAIT_JUMPS);
        put(m, values, node, simple ? run_simple(m, node, values) : (Scalar){0});
        if (ir_has(node, TRAIT_JUMPS))
            return node;
        if (node->op == IR_BUILTIN)
            run_builtin(m, node, values);
        if (ir_has(node, TRAIT_WARP))
            run_for_warp(m, node, values);
        if ((node->op == IR_CALL || node->op == IR_LOOKUP) && !run_call(m, node, values))
            break;
        if (!ir_has(node, TRAIT_REGION))
            continue;
        bool second = node->op == IR_IF && !get(values, node->operands[0]).u;
        const Node *exit = node->op == IR_LOOP ? run_loop(m, node, values)
                                               : run_block(m, ir_block(node, second), values);
        if (!exit || exit->target != node)
            return exit;
        FOR_EACH (result, node->compound->results)
            put(m, values, *result, get(values, exit->operands[(*result)->index]));
    }
    return NULL;
}

/* ---- Pixels ---- */

static Machine start(Module *module) {
    Machine m = {.module = module,
                 .uniforms = IR_SCRATCH(module, char, module->pass->uniforms_size),
                 .values = IR_SCRATCH(module, Scalar *, module->routines_made),
                 .memory = IR_SCRATCH(module, Scalar *, module->arrays_made)};
    memcpy(m.uniforms, module->pass->defaults, module->pass->uniforms_size);
    FOR_EACH_ID (node, module->entry)
        m.has_warps |= node->op == IR_WHOLE_WARP;
    return m;
}

/* The samples spread evenly over the picture and over the first half minute, at two sizes. */
static const Node *run_sample(Machine *m, unsigned index) {
    static const double corner[] = {GLSL_WARP_WIDTH - 1, WARP_HEIGHT - 1};
    static const double sizes[][3] = {{3840, 2160, 1}, {1280, 720, 1}};
    static const double strides[] = {0.8191725134, 0.6710436067, 0.5497004779};
    const double *size = sizes[index % 2];
    double shares[3];
    for (unsigned i = 0; i < 3; i++)
        shares[i] = fmod(0.5 + index * strides[i], 1);
    set_uniforms(m, size, 30 * shares[2]);
    const Node *body = m->module->entry->body;
    Scalar *values = values_for(m, m->module->entry);
    for (unsigned i = 0; i < 2; i++)
        put(m, values, body->compound->parameters.items[i],
            scalar_from_double(floor(shares[i] * size[i]) + 0.5 + m->is_opposite * corner[i],
                               SCALAR_FLOAT));
    m->gathers = 0;
    m->steps_left = MOST_STEPS_OF_PIXEL;
    return run_block(m, ir_block(body, 0), values);
}

static const Node *run_pixel(Machine *m, unsigned index) {
    m->gathered_count = 0;
    if (m->has_warps) {
        Machine opposite = *m;
        opposite.seen = NULL;
        opposite.is_opposite = true;
        run_sample(&opposite, index);
        memcpy(m->gathered, opposite.gathered, sizeof m->gathered);
        m->gathered_count = opposite.gathered_count;
    }
    return run_sample(m, index);
}

const Observation *ir_profile(Module *module) {
    if (module->profile)
        return module->profile;
    Machine m = start(module);
    module->profile = m.seen = NEW_ARRAY(module->cx, Observation, module->entry->nodes.count);
    unsigned pixels = 0;
    for (long steps = 0; pixels < FEWEST_PIXELS || (pixels < MOST_PIXELS && steps < ENOUGH_STEPS);
         steps += MOST_STEPS_OF_PIXEL - m.steps_left)
        run_pixel(&m, pixels++);
    FOR_EACH_ID (node, module->entry) {
        m.seen[node->id].runs /= pixels;
        m.seen[node->id].zeros /= pixels;
    }
    return m.seen;
}

const Node *ir_find_stray(Module *module) {
    Machine m = start(module);
    m.ranges = ir_find_ranges(module, module->entry);
    for (unsigned pixel = 0; pixel < FINGERPRINT_PIXELS; pixel++)
        run_pixel(&m, pixel);
    return m.stray;
}

uint64_t ir_fingerprint(Module *module) {
    Machine m = start(module);
    uint64_t hash = 1;
    for (unsigned pixel = 0; pixel < FINGERPRINT_PIXELS; pixel++) {
        const Node *exit = run_pixel(&m, pixel);
        if (!exit || m.delicate)
            return 0;
        for (unsigned i = 0; i < exit->count; i++) {
            Scalar value = get(m.values[module->entry->id], exit->operands[i]);
            hash = (hash ^ (i && value.f == 0 ? 0 : value.bits)) * 0x100000001B3U;
        }
    }
    return hash;
}
