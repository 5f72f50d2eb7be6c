/* Splits variables into arrays of scalars, and reads, writes and compares their parts. */
#include "translator/ir/build/reader.h"

/* A larger array is copied and compared in a loop. */
enum { MOST_SCALARS_SPELT_OUT = 64 };

Node *whole_number(Reader *r, int64_t value) {
    return ir_constant(r->b.module, SCALAR_INT, (Scalar){.bits = (uint32_t)value});
}

/* ---- Leaves ---- */

static uint64_t leaf_count(const Type *type) {
    type = type_base(type);
    uint64_t count = type->has_array ? 0 : type->components;
    for (unsigned i = 0; type->has_array && i < type->fields.count; i++)
        count += leaf_count(type->fields.items[i]->type);
    return count;
}

static GlslScalar leaf_type(const Type *type) {
    return type->kind == TYPE_SAMPLER ? SCALAR_INT : type->scalar;
}

static Array **make_leaves(Reader *r, const char *name, const Type *type, uint32_t length,
                           Array **leaves) {
    if (type->kind == TYPE_ARRAY)
        return make_leaves(r, name, type->element, length * type->length, leaves);
    FOR_EACH (field, type->fields)
        leaves = make_leaves(r, name, (*field)->type, length, leaves);
    for (unsigned i = 0; type->kind != TYPE_STRUCT && i < type->components; i++)
        *leaves++ = ir_new_array(r->b.module, name, leaf_type(type), length);
    return leaves;
}

Place new_variable(Reader *r, const char *name, const Type *type) {
    Array **leaves = NEW_ARRAY(r->cx, Array *, leaf_count(type));
    make_leaves(r, name, type, 1, leaves);
    return (Place){type, leaves, whole_number(r, 0)};
}

static GlslScalar *list_types(const Type *type, GlslScalar *types) {
    FOR_EACH (field, type->fields)
        types = list_types((*field)->type, types);
    for (unsigned i = 0; type->kind != TYPE_STRUCT && i < type->components; i++)
        *types++ = leaf_type(type);
    return types;
}

GlslScalar *scalar_types(Reader *r, const Type *type) {
    GlslScalar *types = NEW_ARRAY(r->cx, GlslScalar, type->components);
    list_types(type, types);
    return types;
}

static void fill_leaves(const Type *type, const GlslValue *values, Scalar **leaves,
                        uint32_t index) {
    for (uint32_t i = 0; type->kind == TYPE_ARRAY && i < type->length; i++)
        fill_leaves(type->element, values + i * type->element->components, leaves,
                    index * type->length + i);
    FOR_EACH (field, type->fields) {
        fill_leaves((*field)->type, values, leaves, index);
        values += (*field)->type->components;
        leaves += leaf_count((*field)->type);
    }
    for (unsigned i = 0; type->kind == TYPE_NUMERIC && i < type->components; i++)
        leaves[i][index] = scalar_from_checker(values[i], type->scalar);
}

Place constant_place(Reader *r, const Type *type, const GlslValue *values) {
    ir_spend(r->b.module, type->components);
    Place place = new_variable(r, "constants", type);
    uint64_t count = leaf_count(type);
    Scalar **contents = NEW_ARRAY(r->cx, Scalar *, count);
    for (uint64_t i = 0; i < count; i++)
        place.leaves[i]->constants = contents[i] =
            NEW_ARRAY(r->cx, Scalar, place.leaves[i]->length);
    if (values)
        fill_leaves(type, values, contents, 0);
    return place;
}

/* ---- Parts ---- */

static Place moved(Reader *r, Place whole, const Type *type, uint64_t leaves, uint64_t bytes) {
    if (whole.leaves)
        return (Place){type, whole.leaves + leaves, whole.index};
    return (Place){type, NULL,
                   ir_binary(&r->b, IR_ADD, whole.index, whole_number(r, (int64_t)bytes))};
}

Place field_place(Reader *r, Place whole, unsigned field) {
    Symbol *const *fields = whole.type->fields.items;
    uint64_t leaves = 0, bytes = 0;
    ir_spend(r->b.module, field);
    for (unsigned i = 0; i < field; i++) {
        leaves += leaf_count(fields[i]->type);
        bytes = type_align(fields[i]->type, bytes) + type_size(fields[i]->type);
    }
    return moved(r, whole, fields[field]->type, leaves, type_align(fields[field]->type, bytes));
}

Place element_place(Reader *r, Place whole, Node *index) {
    const Type *element = whole.type->element;
    Node *start = whole.index;
    if (whole.leaves)
        start = ir_binary(&r->b, IR_MUL, start, whole_number(r, whole.type->length));
    else
        index = ir_binary(&r->b, IR_MUL, index, whole_number(r, (int64_t)type_size(element)));
    return (Place){element, whole.leaves, ir_binary(&r->b, IR_ADD, index, start)};
}

Place part_place(Reader *r, Place whole, const Type *type, unsigned first) {
    return moved(r, whole, type, first, first * whole.type->alignment);
}

/* ---- Loads and stores ---- */

static Node *load_scalar(Reader *r, Place place) {
    if (!place.leaves)
        return place.type->kind == TYPE_SAMPLER
                   ? place.index
                   : ir_add(&r->b, IR_UNIFORM, place.type->scalar, &place.index, 1);
    Node *node = ir_add(&r->b, IR_LOAD, place.leaves[0]->type, &place.index, 1);
    node->array = place.leaves[0];
    return node;
}

static Node **load_into(Reader *r, Place place, Node **scalars) {
    for (unsigned i = 0; i < place.type->fields.count; i++)
        scalars = load_into(r, field_place(r, place, i), scalars);
    for (unsigned i = 0; place.type->kind != TYPE_STRUCT && i < place.type->components; i++)
        *scalars++ = load_scalar(r, part_place(r, place, place.type, i));
    return scalars;
}

Node **load(Reader *r, Place place) {
    Node **scalars = new_scalars(r, place.type);
    load_into(r, place, scalars);
    return scalars;
}

void store(Reader *r, Place place, Node *const *scalars) {
    for (unsigned i = 0; place.leaves && i < place.type->components; i++)
        if (scalars[i])
            ir_add(&r->b, IR_STORE, scalars[i]->type, (Node *[]){place.index, scalars[i]}, 2)
                ->array = place.leaves[i];
}

void clear_variable(Reader *r, Place variable) {
    for (uint64_t i = leaf_count(variable.type); i-- > 0;)
        ir_add(&r->b, IR_CLEAR, variable.leaves[i]->type, NULL, 0)->array = variable.leaves[i];
}

/* ---- Whole aggregates ---- */

typedef void PairVisitor(Reader *r, Place a, Place b, void *data);

static void for_each_pair(Reader *r, Place a, Place b, PairVisitor *visit, void *data);

static void loop_over_pairs(Reader *r, Place a, Place b, PairVisitor *visit, void *data) {
    Node *first = whole_number(r, 0), *loop = open_region(r, IR_LOOP, first);
    Node *index = ir_add_parameter(r->b.module, loop, SCALAR_INT);
    require(r, ir_binary(&r->b, IR_LESS, index, whole_number(r, a.type->length)), loop);
    Place from = element_place(r, a, index);
    for_each_pair(r, from, element_place(r, b, index), visit, data);
    Node *next = ir_binary(&r->b, IR_ADD, index, whole_number(r, 1));
    ir_add_jump(&r->b, IR_REPEAT, loop, &next, 1);
    close_block(r, loop);
}

/* Visits the matching parts of two places that have no arrays in them. */
static void for_each_pair(Reader *r, Place a, Place b, PairVisitor *visit, void *data) {
    if (!a.type->has_array) {
        visit(r, a, b, data);
    } else if (a.type->kind == TYPE_ARRAY && a.type->components > MOST_SCALARS_SPELT_OUT) {
        loop_over_pairs(r, a, b, visit, data);
    } else if (a.type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < a.type->length; i++) {
            Place element = element_place(r, a, whole_number(r, i));
            for_each_pair(r, element, element_place(r, b, whole_number(r, i)), visit, data);
        }
    } else {
        for (unsigned i = 0; i < a.type->fields.count; i++) {
            Place field = field_place(r, a, i);
            for_each_pair(r, field, field_place(r, b, i), visit, data);
        }
    }
}

static void copy_part(Reader *r, Place to, Place from, void *data) {
    (void)data;
    store(r, to, load(r, from));
}

void copy_place(Reader *r, Place to, Place from) {
    for_each_pair(r, to, from, copy_part, NULL);
}

static void compare_part(Reader *r, Place a, Place b, void *data) {
    const Place *equal = data;
    Numbers x = {a.type, load(r, a)}, y = {b.type, load(r, b)};
    Node *part = *operate(r, OP_EQUAL, equal->type, x, y, false);
    Node *both = ir_binary(&r->b, IR_AND, *load(r, *equal), part);
    store(r, *equal, &both);
}

Node *places_equal(Reader *r, Place a, Place b) {
    Place equal = new_variable(r, "equal", type_scalar(r->lowered->shader->types, SCALAR_BOOL));
    store(r, equal, (Node *[]){ir_number(r->b.module, SCALAR_BOOL, 1)});
    for_each_pair(r, a, b, compare_part, &equal);
    return *load(r, equal);
}
