/* Tables: work that many pixels share is done once, by the shader's own code, and then read. */
#ifndef G2C_IR_TABLES_TABLES_H
#define G2C_IR_TABLES_TABLES_H

#include "translator/ir/ir.h"

/* These two are passes, and return whether they have changed the module. */

/* For work that sees the pixel only through a few whole numbers. */
bool ir_table_cells(Module *module);
/* For work that depends only on uniforms, on loops' rounds, and on the column or the row. */
bool ir_table_frame(Module *module);

/* Lays the tables out, and chooses how many rows a thread shades. */
void ir_plan_launch(Module *module);

uint32_t ir_entry_count(const IrTable *table);
/* With the padding that lets the widest loads read it. */
uint32_t ir_fields_bytes(unsigned count);

static inline uint32_t ir_entry_bytes(const IrTable *table) {
    return ir_fields_bytes(table->routine->body->compound->results.count);
}

/* In bytes: from an entry to the next, and from four of its fields to the next four. */
typedef struct Strides {
    uint32_t entry, quad;
} Strides;

Strides ir_strides(const IrTable *table);

#endif
