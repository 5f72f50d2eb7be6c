/* Looking at a surveyed module. */
#ifndef G2C_IR_INSPECT_H
#define G2C_IR_INSPECT_H

#include "translator/base/buffer.h"
#include "translator/ir/ir.h"

void ir_dump(Buffer *out, const Module *module);

/* The first of the IR's rules that the module breaks, or NULL. */
const char *ir_verify(const Module *module);

#endif
