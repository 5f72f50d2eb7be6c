/* The optimiser: from a lowered pass to the module that -O2 prints. */
#ifndef G2C_IR_OPTIMISE_H
#define G2C_IR_OPTIMISE_H

#include "translator/base/buffer.h"
#include "translator/ir/ir.h"

/* The modules' memory, which can go as soon as they are printed. It starts zeroed. */
typedef struct Workspace {
    Context modules, scratch;
} Workspace;

/* Also fills in what the pass's reflection says of tables and rows, and adds to `dump` if the
 * options ask for one. Returns NULL for a pass that is beyond the optimiser's limits. */
Module *ir_optimise(Workspace *workspace, const Lowered *lowered, Buffer *dump);

void workspace_release(Workspace *workspace);

/* Whether `dump_ir` may have this value. */
bool ir_is_step_name(const char *name);

#endif
