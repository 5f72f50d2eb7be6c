/* Between macro_uses.c and macro_functions.c. */
#ifndef G2C_LOWER_MACROS_H
#define G2C_LOWER_MACROS_H

#include "translator/base/buffer.h"
#include "translator/lower/lowerer.h"

/* Where an argument stands in the expansion. */
typedef struct Hole {
    Expr **place;
    unsigned argument;
} Hole;

typedef struct MacroUse {
    const Expansion *call;
    Expr **arguments;
    LIST(Hole) holes;
    Buffer shape; /* alike for two uses whose lowered code differs only in the arguments */
} MacroUse;

/* Whether the lowered expression is the whole of a macro's use, and means the same as a call: it
 * has no effect, names no local, and has each argument as a whole expression. Only the uses that
 * were begun after `within` count, if that is not NULL. */
bool find_macro_use(Lowerer *lw, Expr *e, const Expansion *within, MacroUse *use);

static inline bool stores_through_helper(const Expr *e) {
    return e->kind == EXPR_HELPER &&
           (e->helper == HELPER_POST_INCREMENT || e->helper == HELPER_POST_DECREMENT);
}

#endif
