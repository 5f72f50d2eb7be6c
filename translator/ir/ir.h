/* The intermediate representation: structured SSA over scalars.
 *
 * A routine is a tree of regions, each of which holds blocks of nodes and yields results. A value
 * is in sight from its node to the end of its block. A block ends with a jump, or with a region
 * that no jump leaves. A sampler is the int that gives its offset in Uniforms. */
#ifndef G2C_IR_IR_H
#define G2C_IR_IR_H

#include "translator/lower/lower.h"

typedef struct Node Node;
typedef struct Routine Routine;
typedef LIST(Node *) NodeList;

/* ---- Opcodes ---- */

typedef enum Opcode {
#define OP(name, ...) IR_##name,
#include "translator/ir/ops.def"
#undef OP
} Opcode;

typedef enum Trait {
    TRAIT_PURE = 1,                  /* its one value follows from its operands */
    TRAIT_FUNCTION = 2 | TRAIT_PURE, /* and is printed as a call into the header */
    TRAIT_COMMUTES = 4,
    TRAIT_COMPARES = 8,
    TRAIT_ROUNDS = 16, /* to a whole number */
    TRAIT_COMPOUND = 32,
    TRAIT_REGION = 64,
    TRAIT_JUMPS = 128,
    TRAIT_ACCESSES = 256, /* an array */
    TRAIT_WARP = 512 | TRAIT_COMPOUND,
} Trait;

enum { IR_MAX_ARITY = 3 }; /* of a pure operation */
enum { IR_LANES = 32 };    /* the pixels of a warp */

typedef struct Cost {
    double issued, special;
} Cost;

typedef struct OpcodeInfo {
    char spelling[24];
    unsigned traits;
    Cost cost;
} OpcodeInfo;

extern const OpcodeInfo ir_opcodes[];

/* ---- Values and memory ---- */

/* A bool is 0 or 1 in `u`. The bits that a type does not use are zero. */
typedef union Scalar {
    uint64_t bits;
    uint32_t u;
    int32_t i;
    float f;
    double d;
} Scalar;

/* One scalar of a variable, through all the elements of the arrays around it. */
typedef struct Array {
    const char *name;
    unsigned id;
    GlslScalar type;
    uint32_t length;
    const Scalar *constants; /* or NULL, for one that each pixel has to itself */
    bool settled;            /* all its writes come before all its reads */
    Routine *user;           /* surveyed: one that names it */
    unsigned place;          /* surveyed: how many others that routine names before it */
    bool shared;             /* surveyed: and so does another */
} Array;

enum { TABLE_MAX_KEYS = 4 };

/* The keys `first`, `first` + 1 and so on. */
typedef struct Axis {
    double first;
    uint32_t count;
    bool doubted; /* a key may lie between two of them */
} Axis;

/* A routine's results, kept in memory for each combination of its parameters. */
typedef struct IrTable {
    Routine *routine;
    Axis axes[TABLE_MAX_KEYS]; /* one for each parameter; the first runs fastest */
    bool partial;              /* keys may lie outside the axes, and then the routine runs */
    bool lasting;              /* it reads no uniform, so it is filled only once */
    bool
        planar; /* four fields of all entries, then the next four: for neighbours with other keys */
    bool tells_zeros_apart; /* so -0 is no key of its */
    size_t offset;          /* among the tables of its kind, in bytes */
    unsigned first_entry;   /* likewise, in the threads that fill them */
} IrTable;

/* ---- Nodes ---- */

typedef struct Block {
    Node *first, *last;
    Node *owner;
    unsigned depth; /* surveyed: regions around it */
    Node *loop;     /* surveyed: the innermost around it, or NULL */
} Block;

typedef enum Effect {
    EFFECT_READS = 1, /* an array that may still change */
    EFFECT_WRITES = 2,
    EFFECT_PRINTS = 4,
    EFFECT_QUAD = 8,     /* it works with other pixels, so it matters which of them reach it */
    EFFECT_ESCAPES = 16, /* it jumps to a region around it */
    EFFECT_ENDLESS = 32, /* it has a loop that is not known to end */
} Effect;

typedef struct Compound {
    NodeList parameters, results;
    Block blocks[2]; /* an if has both, the other regions one */
    union {
        Routine *callee;
        const char *format; /* as C++ spells it */
        struct {
            const BuiltinOverload *overload;
            Reach reach;
        };
        struct {
            IrTable *table;
            unsigned first_field;
        };
        struct {
            unsigned rounds; /* the most times that a loop's block starts; 0 if that is not known */
            unsigned usual_rounds; /* the same, provided that frames are counted from 0 */
        };
    };
    NodeList exits;   /* surveyed: the jumps that leave it, in order */
    unsigned effects; /* surveyed: of all that is inside */
    unsigned end;     /* surveyed: the id after the last one inside */
} Compound;

struct Node {
    Opcode op : 8;
    GlslScalar type : 8; /* if it is a value */
    unsigned id;         /* surveyed: its place in the routine; 0 for a constant */
    unsigned count;
    unsigned index; /* of a parameter or a result */
    Node **operands;
    Block *block;
    Node *previous, *next;
    Node *replacement; /* what its users are to take instead */
    const Token *at;   /* or NULL */
    union {
        Scalar value;       /* constant */
        Node *owner;        /* parameter, result */
        Node *target;       /* jump */
        Array *array;       /* load, store, clear */
        Compound *compound; /* the others that are not pure */
    };
};

struct Routine {
    const char *name;
    unsigned id;
    Node *body;     /* a scope, with the routine's parameters and results */
    NodeList nodes; /* surveyed: by id, so each comes after its operands; the first is NULL */
};

/* What --explain says of one place. */
typedef struct Remark {
    const Token *at;
    const char *code, *text;
} Remark;

typedef struct Module {
    Context *cx;
    Context *scratch;         /* for side tables: emptied after each pass */
    Routine *entry;           /* takes x and y; gives the colours, and whether the pixel is kept */
    LIST(Routine *) routines; /* surveyed: those in use, each after all that it calls */
    LIST(Array *) arrays;     /* surveyed: those in use */
    LIST(IrTable *) tables;   /* surveyed: those in use */
    const g2c_pass *pass;
    const g2c_options *options;
    const struct Observation *profile; /* of the entry, until the next survey; or NULL */
    g2c_tables frame_tables, lasting_tables;
    unsigned rows_per_thread;
    LIST(Remark) remarks;
    unsigned nodes_made, routines_made, arrays_made;
    struct {
        Node **slots;
        uint32_t count, capacity;
    } constants;
    int64_t effort_left; /* see ir_spend */
} Module;

static inline bool ir_has(const Node *node, Trait trait) {
    return (ir_opcodes[node->op].traits & trait) == trait;
}

static inline bool ir_is_constant(const Node *node) {
    return node->op == IR_CONSTANT;
}

static inline bool ir_is_value(const Node *node) {
    return ir_has(node, TRAIT_PURE) || node->op <= IR_RESULT || node->op == IR_LOAD;
}

/* A load that gives the same wherever it stands. */
static inline bool ir_is_fixed_load(const Node *node) {
    return node->op == IR_LOAD && (node->array->constants || node->array->settled);
}

static inline bool ir_is_real(GlslScalar type) {
    return type >= SCALAR_FLOAT;
}

static inline unsigned ir_block_count(const Node *node) {
    return node->op == IR_IF ? 2 : ir_has(node, TRAIT_REGION);
}

static inline Block *ir_block(const Node *region, unsigned index) {
    return &region->compound->blocks[index];
}

/* The node that gives a value: itself, or the owner of a result. */
static inline Node *ir_source(Node *value) {
    return value->op == IR_RESULT ? value->owner : value;
}

/* The block from which on a value is in sight; NULL for a constant. */
static inline Block *ir_home(const Node *value) {
    if (value->op == IR_PARAMETER)
        return ir_block(value->owner, 0);
    return value->op == IR_RESULT ? value->owner->block : value->block;
}

static inline unsigned ir_key_count(const IrTable *table) {
    return table->routine->body->compound->parameters.count;
}

static inline unsigned ir_likely_rounds(const Node *loop) {
    return loop->compound->rounds ? loop->compound->rounds : loop->compound->usual_rounds;
}

/* The jump that starts a loop's next round, or NULL. */
static inline Node *ir_repeat(const Node *loop) {
    Node *last = ir_block(loop, 0)->last;
    return last->op == IR_REPEAT ? last : NULL;
}

/* The block's nodes, any of which may be moved or removed when its turn comes. */
#define FOR_EACH_NODE(node, block)                                                                 \
    for (Node * (node) = (block)->first, *following = NULL;                                        \
         (node) && (following = (node)->next, true); (node) = following)

/* ---- nodes.c ---- */

/* Counts work towards LIMIT_OPTIMISER_EFFORT, past which the module's context is abandoned. */
void ir_spend(Module *module, uint64_t effort);

void ir_remark(Module *module, const Token *at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Where new nodes go. */
typedef struct Builder {
    Module *module;
    Block *block;
    Node *before; /* NULL for the block's end */
    const Token *at;
} Builder;

Builder ir_before(Module *module, Node *node);
/* At the end of one of a region's blocks. */
Builder ir_inside(const Builder *outer, const Node *region, unsigned index);

Routine *ir_new_routine(Module *module, const char *name);
Array *ir_new_array(Module *module, const char *name, GlslScalar type, uint32_t length);

/* Equal constants are one node. */
Node *ir_constant(Module *module, GlslScalar type, Scalar value);
Node *ir_number(Module *module, GlslScalar type, double value);

/* Adds a node just as it is given. */
Node *ir_add(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count);
Node *ir_add_compound(Builder *b, Opcode op, Node *const *operands, unsigned count);
Node *ir_add_jump(Builder *b, Opcode op, Node *target, Node *const *operands, unsigned count);
/* Adds an if that leaves a region where the condition holds. */
void ir_exit_if(Builder *b, Node *condition, Node *region, Node *const *values, unsigned count);
/* Puts pure nodes under an if, which gives their users the fallbacks where the condition fails. */
Node *ir_guard(Builder *b, Node *condition, Node *const *nodes, Node *const *fallbacks,
               unsigned count);
Node *ir_add_result(Module *module, Node *owner, GlslScalar type);
Node *ir_add_parameter(Module *module, Node *owner, GlslScalar type);
void ir_add_operands(Module *module, Node *node, Node *const *operands, unsigned count);

void ir_remove(Node *node);
void ir_move(Node *node, Block *block, Node *before);
/* Removes a node that stands in a block, and gives its users another value. */
void ir_replace(Node *node, Node *value);
/* The same for any value. One that a region owns leaves a stand-in there. */
void ir_hand_over(Module *module, Node *value, Node *replacement);
Node *ir_resolve(Node *value);
void ir_resolve_operands(Node *node);

/* Drops the parameters and results that have a replacement, and what its jumps pass for them. */
void ir_drop_replaced(Node *region);

/* ---- survey.c ---- */

/* These bring the fields that are marked "surveyed" up to date, and apply all replacements. Each
 * pass finds the module surveyed, and need not leave it so. */
void ir_survey(Module *module);
void ir_survey_routine(Module *module, Routine *routine);

unsigned ir_effects(const Node *node);

static inline bool ir_contains(const Node *region, const Node *node) {
    return node->id > region->id && node->id < region->compound->end;
}

/* Whether it may run anywhere that its operands are in sight, or not at all. */
static inline bool ir_is_movable(const Node *node) {
    return !ir_effects(node);
}

/* The id after the last one inside a node. */
static inline unsigned ir_end(const Node *node) {
    return ir_has(node, TRAIT_COMPOUND) ? node->compound->end : node->id + 1;
}

static inline bool ir_encloses(const Block *outer, const Block *inner) {
    while (inner->depth > outer->depth)
        inner = inner->owner->block;
    return inner == outer;
}

/* Every node, parameter and result, as they were at the survey. */
#define FOR_EACH_ID(node, routine)                                                                 \
    for (Node **slot = (routine)->nodes.items + 1, *(node) = NULL;                                 \
         slot < (routine)->nodes.items + (routine)->nodes.count && ((node) = *slot, true); slot++)

#define IR_SCRATCH(module, T, count) NEW_ARRAY((module)->scratch, T, count)
/* A zeroed side table, by id. */
#define IR_NOTES(module, routine, T) IR_SCRATCH(module, T, (routine)->nodes.count)

/* ---- algebra.c ---- */

/* A simpler value for a pure operation, made at `b` if need be; or NULL. */
Node *ir_simplify(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count);

/* Add a pure operation, or find a simpler value. */
Node *ir_operation(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count);
Node *ir_unary(Builder *b, Opcode op, Node *x);
Node *ir_binary(Builder *b, Opcode op, Node *x, Node *y);
Node *ir_select(Builder *b, Node *condition, Node *yes, Node *no);
Node *ir_convert(Builder *b, Node *x, GlslScalar type);
Node *ir_whole_power(Builder *b, Node *x, unsigned exponent);

/* Whether it is that constant; either zero matches 0. */
bool ir_is_number(const Node *node, double value);

/* ---- evaluate.c ---- */

/* The value of a pure node other than a uniform, from its operands' values. The arithmetic is the
 * header's, and the other functions are correctly rounded. */
Scalar ir_evaluate(Opcode op, GlslScalar type, Node *const *operands, const Scalar *values);

double scalar_as_double(Scalar value, GlslScalar type);
Scalar scalar_from_double(double value, GlslScalar type);
Scalar scalar_from_checker(GlslValue value, GlslScalar type);

/* ---- clone.c ---- */

/* Copies nodes of a surveyed routine to anywhere, and simplifies them on the way. */
typedef struct Cloner {
    Node **clones; /* by id; a value without one stands for itself */
} Cloner;

Node *ir_clone_of(const Cloner *cloner, Node *value);
void ir_clone(Cloner *cloner, Builder *b, Node *node);
/* The nodes of a block, up to `end` or to the last. */
void ir_clone_block(Cloner *cloner, Builder *b, const Block *block, const Node *end);

#endif
