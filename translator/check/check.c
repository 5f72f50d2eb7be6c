/* Checks a pass: the host's text, the author's, the entry point and the outputs. */
#include "translator/base/limits.h"
#include "translator/check/checker.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OUTPUTS = 8 };

static void check_unit(Checker *ck, const Unit *unit, UnitRole role) {
    ck->at.unit = role;
    FOR_EACH (decl, unit->decls) {
        check_decl(ck, *decl);
        if (role == UNIT_HOST)
            PUSH(ck->cx, ck->shader->host_decls, *decl);
    }
}

/* One that fails leaves no trace. */
static void check_probes(Checker *ck, ProbeList probes) {
    Shader *shader = ck->shader;
    const Probe *passed = NULL;
    FOR_EACH (probe, probes) {
        if (passed && passed->macro == probe->macro && passed->round < probe->round)
            probe->decl = NULL;
        if (!probe->decl)
            continue;
        MessageMark mark = messages_mark(ck->cx);
        uint32_t functions = shader->functions.count, sizes = shader->sizes.count;
        check_decl(ck, probe->decl);
        if (ck->cx->error_count == mark.error_count) {
            probe->decl->declarators.items->symbol->is_probe = true;
            passed = probe;
        } else {
            probe->decl = NULL;
            shader->functions.count = functions;
            shader->sizes.count = sizes;
        }
        messages_rewind(ck->cx, mark);
    }
}

static bool require_entry_point(Checker *ck) {
    const Pass *pass = ck->shader->pass;
    const Symbol *entry = declared_as(ck, intern_text(ck->cx, pass->entry_name));
    if (entry && entry->kind == SYMBOL_FUNCTION)
        for (const Symbol *each = entry; each; each = each->function->next_overload)
            if (each->function->definition)
                return true;

    Spelling spelling = {.written = pass->entry_name};
    FOR_EACH (function, ck->shader->functions)
        if (!(*function)->from_host)
            spelling_consider(&spelling, (*function)->name->text);
    if (spelling.nearest)
        error_at(ck, token_span(declared_as(ck, intern_text(ck->cx, spelling.nearest))->token),
                 "no-entry-point", "there is no entry point '%s'; is '%s' meant to be it?",
                 pass->entry_signature, spelling.nearest);
    else
        error_at(ck, token_span(pass->unit->span.last), "no-entry-point",
                 "there is no entry point '%s'; for functions alone, use --library",
                 pass->entry_signature);
    return false;
}

unsigned output_count(const Symbol *output) {
    if (output->type->kind != TYPE_ARRAY)
        return 1;
    return output->from_host && output->elements_named ? output->elements_named
                                                       : output->type->length;
}

static unsigned location_mask(const Symbol *output, int location) {
    return ((1U << output_count(output)) - 1) << location;
}

static void place_output(Checker *ck, Symbol *output, unsigned *taken) {
    int last = MAX_OUTPUTS - (int)output_count(output);
    if (output->location < 0) {
        output->location = 0;
        while (output->location <= last && *taken & location_mask(output, output->location))
            output->location++;
    }
    if (output->location > last)
        error_at(ck, token_span(output->token), "bad-interface",
                 "a shader has %d output locations, and '%s' does not fit", MAX_OUTPUTS,
                 output->name->text);
    else if (*taken & location_mask(output, output->location))
        error_at(ck, token_span(output->token), "bad-interface",
                 "'%s' shares its location with another output", output->name->text);
    else
        *taken |= location_mask(output, output->location);
}

static int by_location(const void *a, const void *b) {
    return (*(Symbol *const *)a)->location - (*(Symbol *const *)b)->location;
}

static void check_outputs(Checker *ck) {
    SymbolList *outputs = &ck->shader->outputs;
    unsigned taken = 0;
    bool built_in = false;
    FOR_EACH (global, ck->shader->globals)
        built_in |= (*global)->storage == STORAGE_OUTPUT && (*global)->stores &&
                    strncmp((*global)->name->text, "gl_", 3) == 0;
    /* Beside gl_FragColor, an `out` variable counts only if it is written. */
    FOR_EACH (global, ck->shader->globals)
        if ((*global)->storage == STORAGE_OUTPUT &&
            ((*global)->stores || !(built_in || (*global)->from_host)))
            PUSH(ck->cx, *outputs, *global);
    if (built_in && outputs->count > 1) {
        error_at(ck, token_span(ck->shader->pass->unit->span.last), "bad-interface",
                 "the shader has both '%s' and '%s' as outputs", outputs->items[0]->name->text,
                 outputs->items[1]->name->text);
        return;
    }
    FOR_EACH (output, *outputs)
        if ((*output)->location >= 0)
            place_output(ck, *output, &taken);
        else if (outputs->count > 1 && ck->cx->options->pedantic && ck->language.es)
            error_at(ck, token_span((*output)->token), "bad-interface",
                     "with several outputs, '%s' needs a location", (*output)->name->text);
    FOR_EACH (output, *outputs)
        if ((*output)->location < 0)
            place_output(ck, *output, &taken);
    if (outputs->count)
        qsort(outputs->items, outputs->count, sizeof(Symbol *), by_location);
}

/* Each scalar, vector, matrix or sampler takes one location. */
static uint64_t location_count(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->length * location_count(type->element);
    uint64_t count = type->kind != TYPE_STRUCT;
    FOR_EACH (field, type->fields)
        count += location_count((*field)->type);
    return count;
}

static void check_uniform_locations(Checker *ck) {
    bool *taken = NEW_ARRAY(ck->cx, bool, LIMIT_LAYOUT_VALUE + 1);
    FOR_EACH (each, ck->shader->globals) {
        const Symbol *uniform = *each;
        if (uniform->storage != STORAGE_UNIFORM || uniform->location < 0)
            continue;
        uint64_t end = (uint64_t)uniform->location + location_count(uniform->type);
        bool shared = false;
        for (int at = uniform->location; (uint64_t)at < end && at <= LIMIT_LAYOUT_VALUE; at++) {
            shared |= taken[at];
            taken[at] = true;
        }
        if (shared)
            error_at(ck, token_span(uniform->token), "bad-interface",
                     "'%s' shares a location with another uniform", uniform->name->text);
    }
}

Shader *check_pass(Context *cx, Types *types, Pass *pass) {
    unsigned errors = cx->error_count;
    Shader *shader = NEW(cx, Shader);
    *shader = (Shader){.cx = cx, .types = types, .pass = pass};
    Checker *ck = &(Checker){.cx = cx,
                             .types = types,
                             .shader = shader,
                             .meanings = table_new(cx),
                             .language = pass->unit->language};
    if (pass->prelude)
        check_unit(ck, pass->prelude, UNIT_HOST);
    ck->at.depth = GLOBAL_DEPTH;
    ck->at.float_has_precision = pass->prelude != NULL;
    check_unit(ck, pass->unit, UNIT_AUTHOR);
    if (cx->error_count == errors)
        check_probes(ck, pass->unit->probes);
    if (is_strict(ck)) {
        check_block_names_stay_free(ck, pass->unit);
        check_uniform_locations(ck);
    }
    if (pass->entry && require_entry_point(ck) && cx->error_count == errors) {
        check_unit(ck, pass->entry, UNIT_ENTRY);
        shader->entry = declared_as(ck, intern_text(cx, "gl_shade"));
        check_outputs(ck);
    }
    if (shader->upper_left)
        shader->picture_size = host_variable(ck, "gl_picture_size");
    shader->frag_coord = declared_as(ck, intern_text(cx, "gl_FragCoord"));
    check_call_graph(ck);
    return cx->error_count == errors ? shader : NULL;
}
