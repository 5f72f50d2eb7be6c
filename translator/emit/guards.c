/* Lets the files of one library share a namespace. Each file carries all that it includes, and a
 * guard around each declaration keeps the first copy. */
#include "translator/emit/printer.h"

#include <string.h>

static uint64_t mix(uint64_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * UINT64_C(0x100000001B3);
    return hash * 31;
}

static uint64_t mix_parameters(uint64_t hash, const Symbol *symbol) {
    if (symbol->function)
        FOR_EACH (parameter, symbol->function->parameters)
            hash = mix(hash, (*parameter)->type->name, strlen((*parameter)->type->name));
    return hash;
}

/* Equal tokens make equal declarations. Where macros are involved, what one file declares under
 * one signature counts as the same, as it does under GLSL's own include guards. */
static uint64_t identity(const Symbol *symbol, Span span) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    bool uses_macros = false;
    for (const Token *token = span.first; token <= span.last; token++) {
        uses_macros |= token->at.expansion != NULL;
        hash = mix(hash, token->text->text, token->text->length);
    }
    const Source *source = span.first->at.source;
    const char *text = source->text + span.first->at.offset;
    Location last = span.last->at;
    if (last.source == source && last.offset > span.first->at.offset)
        uses_macros |= memchr(text, '#', last.offset - span.first->at.offset) != NULL;
    return uses_macros ? mix_parameters(mix(0, source->text, source->size), symbol) : hash;
}

static const char *guard_name(Context *cx, const char *name_space, const char *name,
                              uint64_t hash) {
    return format_text(cx, "GLSL_%s_%s_%08X", name_space, name, (unsigned)(hash ^ hash >> 32));
}

const char *file_guard(const char *name_space, const Buffer *text) {
    return guard_name(text->cx, name_space, "CUH", mix(0, text->bytes, text->size));
}

void open_guard(Printer *p, const Symbol *symbol, Span span) {
    if (p->indent)
        return;
    p->guarded = shares_namespace(p->cx) && span.first;
    if (!p->guarded)
        return;
    const char *guard = guard_name(p->cx, p->shader->pass->info.name_space, symbol->cuda_name,
                                   identity(symbol, span));
    put_line(p, "#ifndef %s", guard);
    put_line(p, "#define %s", guard);
}

void close_guard(Printer *p) {
    if (!p->guarded || p->indent)
        return;
    end_line(p);
    put_line(p, "#endif");
}
