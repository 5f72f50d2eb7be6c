/* Lets the files of one library share a namespace. Each file carries all that it includes, and a
 * guard around each definition, named by its identity, keeps the first copy. */
#include "translator/base/hash.h"
#include "translator/emit/printer.h"

static const char *guard_name(Context *cx, const char *name_space, const char *name,
                              uint64_t hash) {
    return format_text(cx, "GLSL_%s_%s_%08X", name_space, name, short_hash(hash));
}

const char *file_guard(const char *name_space, const Buffer *text) {
    return guard_name(text->cx, name_space, "CUH", hash_bytes(0, text->bytes, text->size));
}

void open_guard(Printer *p, const Symbol *symbol) {
    uint64_t identity = symbol_facts(p->lowered, symbol)->identity;
    if (!identity)
        return;
    const char *guard =
        guard_name(p->cx, p->shader->pass->info.name_space, name_of(p, symbol), identity);
    put_line(p, "#ifndef %s", guard);
    put_line(p, "#define %s", guard);
}

void close_guard(Printer *p, const Symbol *symbol) {
    if (!symbol_facts(p->lowered, symbol)->identity)
        return;
    end_line(p);
    put_line(p, "#endif");
}
