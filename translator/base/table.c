/* Side tables. */
#include "translator/base/table.h"

#include <string.h>

enum { SPARE_PAGES = 16 };

Table *table_new(Context *cx) {
    Table *table = NEW(cx, Table);
    table->cx = cx;
    return table;
}

char *table_add_page(Table *table, uint32_t page, size_t entry_size) {
    if (page >= table->page_count) {
        uint32_t count = 2 * page + SPARE_PAGES;
        char **pages = NEW_ARRAY(table->cx, char *, count);
        if (table->page_count)
            memcpy((void *)pages, (void *)table->pages, table->page_count * sizeof *pages);
        table->pages = pages;
        table->page_count = count;
    }
    return table->pages[page] = allocate(table->cx, TABLE_PAGE_LENGTH * entry_size);
}
