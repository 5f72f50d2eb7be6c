/* Lays out the tables' memory and the threads that fill it. */

#include "translator/ir/analysis/analysis.h"
#include "translator/ir/tables/tables.h"

#include <sys/param.h>

enum { TABLE_ALIGNMENT = 128, WARP = 32 };

/* Below these, starting a block and finding its pixels take much of the time. */
static const double light_cost = 500, lightest_cost = 200;

uint32_t ir_entry_count(const IrTable *table) {
    uint32_t count = 1;
    for (unsigned i = 0; i < ir_key_count(table); i++)
        count *= table->axes[i].count;
    return count;
}

uint32_t ir_fields_bytes(unsigned count) {
    return sizeof(float) * (count > 2 ? roundup(count, 4) : count);
}

Strides ir_strides(const IrTable *table) {
    uint32_t quad = ir_fields_bytes(4);
    return table->planar ? (Strides){quad, quad * ir_entry_count(table)}
                         : (Strides){ir_entry_bytes(table), quad};
}

void ir_plan_launch(Module *module) {
    FOR_EACH (each, module->tables) {
        IrTable *table = *each;
        g2c_tables *all = table->lasting ? &module->lasting_tables : &module->frame_tables;
        /* Each table gets warps of its own, so that they are filled side by side. */
        table->offset = roundup(all->bytes, TABLE_ALIGNMENT);
        table->first_entry = roundup(all->entries, WARP);
        all->bytes = table->offset + (size_t)ir_entry_count(table) * ir_entry_bytes(table);
        all->entries = table->first_entry + ir_entry_count(table);
    }
    double cost = ir_weight(ir_profiled_cost(module->entry, ir_profile(module)));
    bool is_whole = module->routines.count == module->tables.count + 1;
    module->rows_per_thread = !is_whole ? 1 : cost < lightest_cost ? 8 : cost < light_cost ? 4 : 1;
}
