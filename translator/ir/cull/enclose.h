/* Code that tells whether a round of a loop can change anything, for any pixel of a warp. */
#ifndef G2C_IR_CULL_ENCLOSE_H
#define G2C_IR_CULL_ENCLOSE_H

#include "translator/ir/analysis/analysis.h"

/* Where `holds` is true and both ends are finite, each pixel's value lies between them, and so is
 * not NaN. Of a bool, the ends say that it must, and that it may, be true. */
typedef struct Enclosure {
    Node *low, *high, *holds;
    bool finite; /* the ends need no check */
} Enclosure;

typedef struct Enclosed {
    Enclosure bounds;
    const Node *origin; /* a parameter of the loop that it is made from, or NULL */
    Node *unchanged;    /* that it surely equals its origin */
    Node *reached;      /* of a jump: that some pixel may take it */
} Enclosed;

typedef struct Encloser {
    Builder b;
    const Node *loop;
    const Dependence *dependence;
    const Ranges *ranges;
    Cloner *cloner; /* has the values that all pixels share, as they are in the round */
    Enclosed *of;   /* by id: the others. The caller gives the loop's floats from outside. */
} Encloser;

/* Whether the pixels that are in one round of the loop may differ in the value. */
bool ir_varies(const Dependence *dependence, const Node *loop, const Node *value);

/* False only if the round leaves the loop for no pixel, and keeps each parameter that varies. */
Node *ir_round_may_matter(Encloser *e);

/* After that: whether some pixel may leave the region by one of its own exits. */
Node *ir_may_leave(Encloser *e, const Node *region);

/* ---- intervals.c ---- */

static inline Enclosure ir_point(Builder *b, Node *value) {
    return (Enclosure){value, value, ir_number(b->module, SCALAR_BOOL, 1), false};
}

Enclosure ir_unknown(Builder *b, GlslScalar type);
/* That the enclosure can be relied on. */
Node *ir_is_sound(Builder *b, Enclosure x);
/* Of a pure node other than a select, from those of its operands. */
Enclosure ir_enclose_operation(Builder *b, const Ranges *ranges, const Node *node,
                               const Enclosure *operands);

#endif
