/* Finds the parts that several passes print alike, from one place of the source: Common, or a file
 * that they include. These are printed once. What differs, or names what differs, is repeated. */
#include "translator/emit/printer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Member {
    const Printer *pass;
    Part *part;
} Member;

typedef struct Place {
    unsigned serial, passes;
    const Printer *last;
    bool declares; /* some pass has code for it */
} Place;

/* One part, as each pass has it. */
typedef struct Slot {
    LIST(Member) members;
    const Place *place;
    unsigned serial, repeats;
    Member model; /* the one that is printed */
    bool shared;
    LIST(struct Slot *) dependants;
} Slot;

typedef LIST(Slot *) SlotList;

typedef struct Finder {
    Context *cx;
    Table *places, *slots; /* by their keys */
    SlotList all;
    SlotList withdrawn; /* whose dependants are yet to follow */
} Finder;

static Name *key_of(Context *cx, uint32_t a, uint32_t b, uint32_t c) {
    return intern(cx, (const char *)(uint32_t[]){a, b, c}, 3 * sizeof a);
}

const Name *place_key(Context *cx, Location at) {
    return key_of(cx, intern_text(cx, at.source->path)->id,
                  intern_text(cx, at.source->pass ? at.source->pass : "")->id, at.offset);
}

static Slot *slot_for(Finder *f, const Printer *pass, const Part *part) {
    Context *cx = f->cx;
    const Name *where = place_key(cx, part->at);
    Place *place = ENTRY(f->places, Place, where);
    place->serial = place->passes ? place->serial : f->all.count;
    place->passes += place->last != pass;
    place->last = pass;
    place->declares |= part->symbol != NULL;
    /* A macro can give many declarations one place, and a file can be included twice. */
    uint32_t tag = intern_text(cx, part->tag)->id;
    Slot *first = ENTRY(f->slots, Slot, key_of(cx, where->id, tag, 0));
    bool again =
        first->members.count && first->members.items[first->members.count - 1].pass == pass;
    first->repeats = again ? first->repeats + 1 : 0;
    Slot *slot = ENTRY(f->slots, Slot, key_of(cx, where->id, tag, first->repeats));
    if (!slot->place) {
        slot->place = place;
        slot->serial = f->all.count;
        PUSH(cx, f->all, slot);
    }
    return slot;
}

static void gather(Finder *f, const Printer *pass) {
    for (unsigned i = 0; i < pass->parts.count; i++) {
        Part *part = pass->parts.items[i];
        part->end = i + 1 < pass->parts.count ? pass->parts.items[i + 1]->start : pass->out.size;
        if (!part->at.source || part->at.source->from_host || part->start == part->end)
            continue;
        part->slot = slot_for(f, pass, part);
        PUSH(f->cx, part->slot->members, (Member){pass, part});
    }
}

/* ---- Texts ---- */

typedef struct Text {
    const char *bytes;
    size_t size;
} Text;

/* Without a blank line at its start. */
static Text text_of(Member member, size_t from, size_t to) {
    const char *bytes = member.pass->out.bytes;
    from += from < to && bytes[from] == '\n';
    return (Text){bytes + from, to - from};
}

static Text whole_text(Member member) {
    return text_of(member, member.part->start, member.part->end);
}

static Text signature_text(Member member) {
    const Part *part = member.part;
    return text_of(member, part->start + part->signature, part->start + part->body);
}

static bool same_text(Text a, Text b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* A pass that never calls a function can do with another's form of it, if that compiles there. */
static bool can_stand_for(Member model, Member other) {
    if (!other.part->idle)
        return same_text(whole_text(model), whole_text(other));
    return !other.part->symbol || (same_text(signature_text(model), signature_text(other)) &&
                                   model.part->fields == other.part->fields);
}

static void choose_model(Slot *slot) {
    slot->model = slot->members.items[0];
    for (unsigned i = slot->members.count; i-- > 0;)
        if (!slot->members.items[i].part->idle)
            slot->model = slot->members.items[i];
    slot->shared = slot->place->passes > 1;
    FOR_EACH (member, slot->members)
        member->part->spare =
            slot->shared && member->part->idle && member->part != slot->model.part;
}

static void keep_declarations(const Printer *pass, const Symbol *symbol, PartList *open) {
    FOR_EACH (part, spelt(pass, symbol)->parts) {
        if ((*part)->spare)
            PUSH(pass->cx, *open, *part);
        (*part)->spare = false;
    }
}

/* A function that is never called may still be named by another such. */
static void keep_named_parts(const Printer *pass) {
    PartList open = {0};
    FOR_EACH (part, pass->parts)
        if (!(*part)->spare)
            PUSH(pass->cx, open, *part);
    while (open.count) {
        const Part *part = open.items[--open.count];
        if (part->symbol)
            keep_declarations(pass, part->symbol, &open);
        FOR_EACH (symbol, part->needs)
            keep_declarations(pass, *symbol, &open);
    }
}

static void compare_members(Slot *slot) {
    FOR_EACH (member, slot->members)
        slot->shared &= member->part->spare || can_stand_for(slot->model, *member);
}

/* ---- What a part needs ---- */

static void withdraw(Finder *f, Slot *slot) {
    if (slot->shared)
        PUSH(f->cx, f->withdrawn, slot);
    slot->shared = false;
}

static int by_place(const void *left, const void *right) {
    const Slot *a = *(Slot *const *)left, *b = *(Slot *const *)right;
    if (a->place->serial != b->place->serial)
        return a->place->serial < b->place->serial ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* On all its declarations, of which the first must come before. */
static void depend_on(Finder *f, Slot *slot, const Printer *pass, const Symbol *symbol) {
    const Spelt *needed = spelt(pass, symbol);
    for (unsigned i = 0; i < needed->parts.count; i++) {
        Slot *other = needed->parts.items[i]->slot;
        if (!other || !other->shared || (i == 0 && by_place(&other, &slot) > 0))
            withdraw(f, slot);
        else
            PUSH(f->cx, other->dependants, slot);
    }
}

static void find_dependencies(Finder *f, Slot *slot) {
    FOR_EACH (member, slot->members) {
        if (member->part->symbol && !member->part->spare)
            depend_on(f, slot, member->pass, member->part->symbol);
        if (!member->part->idle || member->part == slot->model.part)
            FOR_EACH (symbol, member->part->needs)
                depend_on(f, slot, member->pass, *symbol);
    }
}

/* ---- Names: parts that no pass has together may still meet in the common namespace ---- */

typedef struct Claim {
    Slot *slot;
    bool by_function, contested;
} Claim;

static Claim *claim_of(Finder *f, Table *claims, const char *name) {
    return ENTRY(claims, Claim, intern_text(f->cx, name));
}

const char *overload_key(const Printer *p, const Symbol *function) {
    Buffer key = {.cx = p->cx};
    buffer_printf(&key, "%s(", name_of(p, function));
    FOR_EACH (parameter, function->function->parameters)
        buffer_printf(&key, "%s,", (*parameter)->type->name);
    return buffer_text(&key);
}

/* The slot of the symbol's first declaration stands for the others. */
static bool is_first_declaration(const Slot *slot) {
    const Symbol *symbol = slot->model.part->symbol;
    return slot->shared && symbol && spelt(slot->model.pass, symbol)->parts.items[0]->slot == slot;
}

static void settle_names(Finder *f) {
    Table *claims = table_new(f->cx);
    FOR_EACH (each, f->all) {
        Slot *slot = *each;
        if (slot->shared)
            FOR_EACH (name, slot->model.part->imports)
                claim_of(f, claims, *name)->contested = true;
        if (!is_first_declaration(slot))
            continue;
        const Symbol *symbol = slot->model.part->symbol;
        Claim *claim = claim_of(f, claims, name_of(slot->model.pass, symbol));
        claim->contested |= claim->slot && !(claim->by_function && symbol->function);
        claim->by_function = symbol->function != NULL;
        claim->slot = slot;
        if (symbol->function) {
            Claim *overload = claim_of(f, claims, overload_key(slot->model.pass, symbol));
            claim->contested |= overload->slot != NULL;
            overload->slot = slot;
        }
    }
    FOR_EACH (slot, f->all)
        if (is_first_declaration(*slot) &&
            claim_of(f, claims, name_of((*slot)->model.pass, (*slot)->model.part->symbol))
                ->contested)
            withdraw(f, *slot);
}

/* ---- The common text ---- */

static void append_part(Printer *to, const Printer *from, size_t start, size_t end) {
    const Buffer *out = &to->out;
    bool after_gap = out->size < 2 || out->bytes[out->size - 2] == '\n';
    start += after_gap && start < end && from->out.bytes[start] == '\n';
    buffer_append(&to->out, from->out.bytes + start, end - start);
    to->line_start = to->out.size;
}

/* Each pass has its own Uniforms and Pixel. */
static void append_model(Printer *common, Member model) {
    const Part *part = model.part;
    size_t head = part->start;
    if (part->symbol && part->symbol->function) {
        head = (size_t)(signature_text(model).bytes - model.pass->out.bytes);
        append_part(common, model.pass, part->start, head);
        const char *parameters = template_head(model.pass, part->symbol);
        if (*parameters)
            buffer_printf(&common->out, "%s%c", parameters,
                          common->cx->options->line_directives ? ' ' : '\n');
    }
    append_part(common, model.pass, head, part->end);
    FOR_EACH (name, part->imports)
        PUSH(common->cx, common->imports, *name);
}

void find_common(Printer *common, Printer *passes, size_t count) {
    Context *cx = common->cx;
    Finder f = {.cx = cx, .places = table_new(cx), .slots = table_new(cx)};
    for (size_t i = 0; i < count; i++)
        gather(&f, &passes[i]);
    FOR_EACH (slot, f.all)
        choose_model(*slot);
    for (size_t i = 0; i < count; i++)
        keep_named_parts(&passes[i]);
    FOR_EACH (slot, f.all)
        compare_members(*slot);
    FOR_EACH (slot, f.all)
        if ((*slot)->shared)
            find_dependencies(&f, *slot);
    settle_names(&f);
    while (f.withdrawn.count) {
        const Slot *slot = f.withdrawn.items[--f.withdrawn.count];
        FOR_EACH (dependant, slot->dependants)
            withdraw(&f, *dependant);
    }
    if (f.all.count)
        qsort((void *)f.all.items, f.all.count, sizeof(Slot *), by_place);
    FOR_EACH (slot, f.all) {
        if (!(*slot)->shared)
            continue;
        const Part *model = (*slot)->model.part;
        /* A #define that some pass has no use for needs no comment beside another's function. */
        if (!(model->idle && !model->symbol && (*slot)->place->declares))
            append_model(common, (*slot)->model);
        FOR_EACH (member, (*slot)->members)
            member->part->shared = true;
    }
}

/* ---- What is left to a pass ---- */

typedef struct Overloads {
    bool shared, own, listed;
} Overloads;

/* A function of the pass's own would hide the common ones of its name. */
static void reveal_overloads(Printer *rest, const Printer *pass) {
    Table *names = table_new(rest->cx);
    FOR_EACH (each, pass->parts) {
        const Symbol *symbol = (*each)->symbol;
        if (!symbol || !symbol->function || (*each)->spare)
            continue;
        Overloads *overloads =
            ENTRY(names, Overloads, intern_text(rest->cx, name_of(pass, symbol)));
        *((*each)->shared ? &overloads->shared : &overloads->own) = true;
        if (overloads->shared && overloads->own && !overloads->listed) {
            put_line(rest, "using " COMMON_NAMESPACE "::%s;", name_of(pass, symbol));
            overloads->listed = true;
        }
    }
}

void leave_out_common(Printer *rest, const Printer *pass) {
    bool any = false;
    FOR_EACH (part, pass->parts)
        any |= (*part)->shared && (*part)->symbol;
    if (any)
        put_line(rest, "using namespace " COMMON_NAMESPACE ";");
    reveal_overloads(rest, pass);
    if (any)
        buffer_put_char(&rest->out, '\n');
    FOR_EACH (each, pass->parts) {
        const Part *part = *each;
        if (part->shared || part->spare)
            continue;
        append_part(rest, pass, part->start, part->end);
        FOR_EACH (name, part->imports)
            PUSH(rest->cx, rest->imports, *name);
    }
}
