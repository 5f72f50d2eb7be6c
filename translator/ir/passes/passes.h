/* The passes. Each takes a surveyed routine, and returns whether it has changed it. */
#ifndef G2C_IR_PASSES_PASSES_H
#define G2C_IR_PASSES_PASSES_H

#include "translator/ir/analysis/analysis.h"

typedef bool RoutinePass(Module *module, Routine *routine);

/* Turns each array whose indices are all constant into values. */
RoutinePass ir_promote;
/* Works out constants and identities, and takes apart the regions that have become needless. */
RoutinePass ir_fold;
/* Merges the nodes that give the same value. */
RoutinePass ir_number_values;
/* Removes what no result and no effect depends on. */
RoutinePass ir_remove_dead;
/* Finds how often loops can run, and writes out the short ones. */
RoutinePass ir_unroll;
/* Removes the operations that their operands' ranges decide. */
RoutinePass ir_narrow;
/* Moves what a loop does not change out of it. */
RoutinePass ir_hoist;
/* Moves an if out of a loop that does not change its condition. */
RoutinePass ir_unswitch;
/* Moves what only one arm of an if needs into it. */
RoutinePass ir_sink;

/* These take the whole module. */

/* Replaces calls by their routines, but for those that would make the module too large. */
bool ir_inline(Module *module);
/* Marks the arrays that no longer change once they are read. */
bool ir_settle(Module *module);
/* Turns the varying indices of small arrays into selects. */
bool ir_spread(Module *module);
/* Puts a costly operand under a test of whether its bounds let it matter. */
bool ir_skip_losers(Module *module);
/* Puts a costly factor or arm under a test of whether it is used. */
bool ir_skip_unchosen(Module *module);
/* Leaves out the part of a loop that has come to give the same in every round. */
bool ir_leave_steady_loops(Module *module);
/* Takes `floor` off the special-function unit where that is the busiest. */
bool ir_balance_pipes(Module *module);

#endif
