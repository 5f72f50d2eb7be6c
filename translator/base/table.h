/* Side tables: what one step knows about names, macros, symbols or expressions, found by their ids.
 * The things themselves then carry nothing for the steps that come after their own. */
#ifndef G2C_BASE_TABLE_H
#define G2C_BASE_TABLE_H

#include "translator/base/context.h"

enum { TABLE_PAGE_LENGTH = 64 };

typedef struct Table {
    Context *cx;
    char **pages; /* each is made when it is first touched */
    uint32_t page_count;
} Table;

Table *table_new(Context *cx);

char *table_add_page(Table *table, uint32_t page, size_t entry_size);

static inline void *table_entry(Table *table, uint32_t id, size_t entry_size) {
    uint32_t page = id / TABLE_PAGE_LENGTH;
    char *entries = page < table->page_count ? table->pages[page] : NULL;
    if (!entries)
        entries = table_add_page(table, page, entry_size);
    return entries + id % TABLE_PAGE_LENGTH * entry_size;
}

/* Points to the thing's entry, which starts zeroed and never moves. A table has one type T. */
#define ENTRY(table, T, thing) ((T *)table_entry((table), (thing)->id, sizeof(T)))

#endif
