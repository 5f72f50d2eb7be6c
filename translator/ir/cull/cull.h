#ifndef G2C_IR_CULL_CULL_H
#define G2C_IR_CULL_CULL_H

#include "translator/ir/ir.h"

/* A pass: skips the rounds of a loop over many shapes that touch none of a warp's pixels. */
bool ir_cull_rounds(Module *module);

/* ---- chunks.c ---- */

/* A copy of a loop that runs in chunks of a round for each lane, and only the rounds that matter.
 */
typedef struct CulledLoop {
    Node *choice; /* an if on a constant: the copy, or else the loop as it was */
    Node *chunks; /* the loop over the chunks */
    Node *test;   /* inside it, the if in which the lanes look at their rounds */
    Node *round;  /* a node that runs once in each round that is not skipped */
} CulledLoop;

typedef struct Culler Culler;

Culler *ir_start_culling(Module *module);
/* Its `choice` is NULL if no round of the loop could ever be skipped. */
CulledLoop ir_add_culled_copy(Culler *c, Node *loop);

#endif
