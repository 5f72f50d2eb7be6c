/* What the two kinds of table share: where to cut the code, and making a routine of what is cut
 * off. */
#ifndef G2C_IR_TABLES_CUT_H
#define G2C_IR_TABLES_CUT_H

#include "translator/ir/analysis/analysis.h"
#include "translator/ir/tables/tables.h"

/* ---- cut.c ---- */

typedef struct CutNote {
    unsigned uses;
    unsigned member; /* the cut that it may be loaded in, counted from 1 */
    unsigned inside; /* its uses by other members */
    bool fused;      /* a product that a sum takes unrounded */
    bool cheap;      /* to have, since another table holds it if need be */
    bool wanted;     /* by code that stays */
    double work;     /* that the average pixel does to have it without loading it */
} CutNote;

typedef struct Cutter {
    Module *module;
    Uses uses;
    const Dependence *dependence;
    CutNote *notes; /* by id */
    unsigned cuts;
} Cutter;

Cutter ir_start_cutting(Module *module);

/* Of the members, which are in the order of their ids, those to load instead of working them out.
 * `per_field` is what a load costs. The cheap ones are among them, needed or not. */
NodeList ir_choose_fields(Cutter *c, NodeList members, double per_field);

/* Gives the users of the fields, which are in the order of their ids, the results of one lookup. It
 * goes as late as they allow. */
void ir_look_up(Module *module, IrTable *table, Node *const *keys, NodeList fields,
                unsigned first_field);
/* Where that is. */
Node *ir_lookup_place(NodeList fields);

/* ---- slice.c ---- */

/* A routine that works the fields out from the keys. A key is a value, or a loop: that stands for
 * the number of its rounds so far. */
Routine *ir_slice(Cutter *c, const char *name, Node *const *keys, unsigned key_count,
                  NodeList fields);

/* ---- frame.c ---- */

/* Whether a frame table could hold the value, and so needs no guess at its keys. */
bool ir_has_known_keys(const Node *value, Dependence dependence);

/* A table of a loop's parameter by the loop's round alone; NULL if there can be none. */
IrTable *ir_table_of_rounds(Cutter *c, Node *parameter);

#endif
