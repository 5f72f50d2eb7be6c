/* Cuts a pass's text into parts at the top level, so that a constant can be put in before its first
 * use, and so that common.c can find what passes have in common. */
#include "translator/emit/printer.h"

#include <string.h>

Part *begin_part(Printer *p, Location at, const char *tag) {
    end_line(p);
    Part *part = p->part = NEW(p->cx, Part);
    *part = (Part){.at = at, .tag = tag, .start = p->out.size};
    PUSH(p->cx, p->parts, part);
    if (p->shares)
        p->line_file = NULL;
    return part;
}

/* A declaration's comments have begun its part already. */
unsigned begin_top_level(Printer *p, Location at, const Symbol *symbol) {
    const char *tag = symbol && symbol->name ? symbol->name->text : "";
    if (!p->in_declaration || p->part->symbol)
        begin_part(p, at, tag);
    p->in_declaration = true;
    p->part->at = at;
    p->part->tag = tag;
    p->part->symbol = symbol;
    if (symbol)
        PUSH(p->cx, spelt(p, symbol)->parts, p->part);
    return p->parts.count - 1;
}

static void print_wanted(Printer *p) {
    SymbolList wanted = p->wanted;
    Cursor cursor = p->cursor;
    p->wanted = (SymbolList){0};
    seek_unit(p, NULL);
    FOR_EACH (symbol, wanted) {
        if ((*symbol)->function)
            print_macro_function(p, *symbol);
        else
            print_constant(p, *symbol, NULL);
    }
    p->cursor = cursor;
}

void end_top_level(Printer *p, unsigned first) {
    p->in_declaration = false;
    if (!p->wanted.count)
        return;
    wrap_line(p);
    size_t mark = p->parts.items[first]->start, size = p->out.size - mark, open_line = column(p);
    const char *text = copy_text(p->cx, p->out.bytes + mark, size);
    unsigned count = p->parts.count - first;
    Part **later = NEW_ARRAY(p->cx, Part *, count);
    memcpy((void *)later, (void *)(p->parts.items + first), count * sizeof(Part *));
    p->parts.count = first;
    p->out.size = p->line_start = mark;
    p->blank_line = *text == '\n';
    print_wanted(p);
    if (p->blank_line && *text != '\n') {
        buffer_put_char(&p->out, '\n');
        p->blank_line = false;
    }
    for (unsigned i = 0; i < count; i++) {
        later[i]->start += p->out.size - mark;
        PUSH(p->cx, p->parts, p->part = later[i]);
    }
    buffer_append(&p->out, text, size);
    p->line_start = p->out.size - open_line;
    p->line_file = NULL;
}

void note_need(Printer *p, const Symbol *symbol) {
    SymbolList *needs = &p->part->needs;
    if (p->shares && !(needs->count && needs->items[needs->count - 1] == symbol))
        PUSH(p->cx, *needs, (Symbol *)symbol);
}
