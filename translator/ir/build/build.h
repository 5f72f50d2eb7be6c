/* From the lowered tree to the IR. */
#ifndef G2C_IR_BUILD_BUILD_H
#define G2C_IR_BUILD_BUILD_H

#include "translator/ir/ir.h"

/* Gives the module its entry, with a routine for each function that it leads to. */
void ir_build(Module *module, const Lowered *lowered);

#endif
