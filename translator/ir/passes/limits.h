/* Cheap code that bounds a costly value, for the pass that skips losers. */
#ifndef G2C_IR_PASSES_LIMITS_H
#define G2C_IR_PASSES_LIMITS_H

#include "translator/ir/analysis/analysis.h"

/* The bounds that have been made of one value. */
typedef struct Limits {
    unsigned attempts[2]; /* in which each was made */
    Node *sides[2];       /* lower and upper; NULL where the value is best worked out itself */
} Limits;

typedef struct Limiter {
    Builder b;
    const Ranges *ranges;
    Uses *uses;     /* only what its present trial has released is bounded */
    Limits *limits; /* by id */
    unsigned attempt;

    /* Which terms give way to a constant. */
    unsigned known;    /* none up to this id */
    double least_work; /* none that cost less */
    bool one_sided;    /* also those that have a limit on one side alone */

    /* What the last bound is like. */
    unsigned first; /* the lowest id of a term that gave way */
    NodeList kept;  /* the values that it is made from */
    double cost;    /* in instructions */
} Limiter;

/* The value is on that side of the bound, or is NaN. NULL if no term gives way. */
Node *ir_make_bound(Limiter *l, Node *value, bool upper);

#endif
