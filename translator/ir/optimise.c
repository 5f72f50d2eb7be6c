/* Runs the passes. */
#include "translator/ir/optimise.h"

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"
#include "translator/ir/build/build.h"
#include "translator/ir/cull/cull.h"
#include "translator/ir/inspect.h"
#include "translator/ir/passes/passes.h"
#include "translator/ir/tables/tables.h"

#include <string.h>

/* Each further round finds less, and a contrived shader could need one for each of its lines. */
enum {
    MOST_CLEANING_ROUNDS = 6,
    MOST_UNROLLING_ROUNDS = 4,
    MOST_HOISTING_ROUNDS = 3,
    MOST_UNSWITCHING_ROUNDS = 12
};

typedef enum StepId {
    BUILD,
    PROMOTE,
    FOLD,
    NUMBER,
    DEAD,
    INLINE,
    UNROLL,
    NARROW,
    COUNT,
    SETTLE,
    SPREAD,
    HOIST,
    UNSWITCH,
    BOUNDS,
    ZEROS,
    SINK,
    CELLS,
    FRAME,
    STEADY,
    CULL,
    PIPES,
    STEP_COUNT,
} StepId;

typedef struct Step {
    char name[12];
    RoutinePass *each_routine;
    bool (*whole_module)(Module *module);
    g2c_technique technique; /* that turns it off; or 0 */
} Step;

static const Step steps[STEP_COUNT] = {
    [BUILD] = {.name = "build"},
    [PROMOTE] = {.name = "promote", .each_routine = ir_promote},
    [FOLD] = {.name = "fold", .each_routine = ir_fold},
    [NUMBER] = {.name = "number", .each_routine = ir_number_values},
    [DEAD] = {.name = "dead", .each_routine = ir_remove_dead},
    [INLINE] = {.name = "inline", .whole_module = ir_inline},
    [UNROLL] = {.name = "unroll", .each_routine = ir_unroll},
    [NARROW] = {.name = "narrow", .each_routine = ir_narrow},
    [COUNT] = {.name = "count", .each_routine = ir_count_usual_rounds},
    [SETTLE] = {.name = "settle", .whole_module = ir_settle},
    [SPREAD] = {.name = "spread", .whole_module = ir_spread, .technique = G2C_SMALL_ARRAYS},
    [HOIST] = {.name = "hoist", .each_routine = ir_hoist},
    [UNSWITCH] = {.name = "unswitch", .each_routine = ir_unswitch, .technique = G2C_UNSWITCHING},
    [BOUNDS] = {.name = "bounds", .whole_module = ir_skip_losers, .technique = G2C_BOUNDS},
    [ZEROS] = {.name = "zeros", .whole_module = ir_skip_unchosen, .technique = G2C_ZEROS},
    [SINK] = {.name = "sink", .each_routine = ir_sink},
    [CELLS] = {.name = "cells", .whole_module = ir_table_cells, .technique = G2C_CELL_TABLES},
    [FRAME] = {.name = "frame", .whole_module = ir_table_frame, .technique = G2C_FRAME_TABLES},
    [STEADY] = {.name = "steady",
                .whole_module = ir_leave_steady_loops,
                .technique = G2C_STEADY_LOOPS},
    [CULL] = {.name = "cull", .whole_module = ir_cull_rounds, .technique = G2C_CULLING},
    [PIPES] = {.name = "pipes", .whole_module = ir_balance_pipes, .technique = G2C_PIPES},
};

typedef struct Optimiser {
    Module *module;
    const g2c_options *options;
    Buffer *dump;
    uint64_t fingerprint;
    const char *fault; /* that the verifier found */
} Optimiser;

bool ir_is_step_name(const char *name) {
    bool known = strcmp(name, "all") == 0 || strcmp(name, "last") == 0;
    for (StepId id = 0; id < STEP_COUNT; id++)
        known |= strcmp(name, steps[id].name) == 0;
    return known;
}

static void dump_if_asked(const Optimiser *o, const char *step) {
    const char *wanted = o->options->dump_ir;
    if (!wanted || (strcmp(wanted, step) != 0 && strcmp(wanted, "all") != 0))
        return;
    buffer_printf(o->dump, "; %s, after %s\n", o->module->pass->name, step);
    ir_dump(o->dump, o->module);
}

static void verify(Optimiser *o, const char *step, bool checks_ranges) {
    const char *fault = ir_verify(o->module);
    uint64_t fingerprint = fault ? 0 : ir_fingerprint(o->module);
    if (fingerprint && o->fingerprint && fingerprint != o->fingerprint)
        fault = "a pixel has another colour";
    o->fingerprint = fingerprint;
    const Node *stray = fault || !checks_ranges ? NULL : ir_find_stray(o->module);
    if (stray)
        fault = format_text(o->module->cx, "the %s %%%u is outside its range",
                            ir_opcodes[stray->op].spelling, stray->id);
    if (!fault)
        return;
    o->fault = format_text(o->module->cx, "after '%s', %s", step, fault);
    longjmp(o->module->cx->abandon, 1);
}

static bool run(Optimiser *o, StepId id) {
    Module *module = o->module;
    const Step *step = &steps[id];
    if (o->options->techniques_off & step->technique)
        return false;
    bool changed = id == BUILD || (step->whole_module && step->whole_module(module));
    for (unsigned i = 0; step->each_routine && i < module->routines.count; i++)
        changed |= step->each_routine(module, module->routines.items[i]);
    if (changed) {
        ir_survey(module);
        dump_if_asked(o, step->name);
    }
    if (changed && o->options->verify_ir)
        verify(o, step->name, id == DEAD || id == SINK);
    context_release(module->scratch);
    return changed;
}

static void clean(Optimiser *o) {
    bool changed = true;
    for (unsigned round = 0; changed && round < MOST_CLEANING_ROUNDS; round++) {
        changed = run(o, FOLD);
        changed |= run(o, PROMOTE);
        changed |= run(o, NUMBER);
        changed |= run(o, DEAD);
    }
}

static void run_and_clean(Optimiser *o, StepId id) {
    if (run(o, id))
        clean(o);
}

static void hoist(Optimiser *o) {
    for (unsigned round = 0; round < MOST_HOISTING_ROUNDS && run(o, HOIST); round++)
        continue;
    run(o, NUMBER);
    run(o, SINK);
}

static void optimise(Optimiser *o) {
    /* First, plain scalar code with all its constants worked out. */
    run(o, BUILD);
    run(o, PROMOTE);
    run(o, FOLD);
    run(o, DEAD);
    run(o, INLINE);
    clean(o);
    for (unsigned round = 0; round < MOST_UNROLLING_ROUNDS && run(o, UNROLL); round++)
        clean(o);
    /* The last count of rounds may have changed nothing else. */
    ir_survey(o->module);
    run_and_clean(o, NARROW);
    run(o, COUNT);
    run(o, SETTLE);
    run_and_clean(o, SPREAD);
    hoist(o);
    for (unsigned round = 0; round < MOST_UNSWITCHING_ROUNDS && run(o, UNSWITCH); round++) {
        clean(o);
        hoist(o);
    }

    /* Then the work that need not be done, as a profile finds it. */
    static const StepId savers[] = {BOUNDS, ZEROS, CELLS, FRAME};
    for (unsigned i = 0; i < COUNT_OF(savers); i++)
        if (run(o, savers[i])) {
            run(o, DEAD);
            run(o, SINK);
        }
    for (StepId id = STEADY; id <= CULL; id++)
        if (run(o, id)) {
            clean(o);
            run(o, SINK);
        }
    run(o, PIPES);
    dump_if_asked(o, "last");
}

/* Returns false if the optimiser has given up. */
static bool try_optimising(Optimiser *o, const Lowered *lowered) {
    if (setjmp(o->module->cx->abandon))
        return false;
    if (setjmp(o->module->scratch->abandon))
        return false;
    ir_build(o->module, lowered);
    optimise(o);
    ir_plan_launch(o->module);
    return true;
}

static void describe(Context *cx, const Module *module, g2c_pass *pass) {
    pass->rows_per_thread = module->rows_per_thread;
    pass->frame_tables = module->frame_tables;
    pass->lasting_tables = module->lasting_tables;
    if (pass->frame_tables.entries)
        pass->frame_tables.kernel = format_text(cx, "%s_prepare", pass->kernel);
    if (pass->lasting_tables.entries)
        pass->lasting_tables.kernel = format_text(cx, "%s_tabulate", pass->kernel);
}

static void explain(Context *cx, const Module *module) {
    FOR_EACH (remark, module->remarks)
        report_remark(cx, remark->at->at, remark->code, "%s", remark->text);
}

Module *ir_optimise(Workspace *workspace, const Lowered *lowered, Buffer *dump) {
    Context *cx = lowered->shader->cx;
    Pass *pass = lowered->shader->pass;
    Module *module = NEW(cx, Module);
    *module = (Module){.cx = &workspace->modules,
                       .scratch = &workspace->scratch,
                       .pass = &pass->info,
                       .options = cx->options,
                       .effort_left = LIMIT_OPTIMISER_EFFORT};
    Optimiser o = {.module = module, .options = cx->options, .dump = dump};
    Location place = whole_file(pass->unit->span.last->at.source);
    if (try_optimising(&o, lowered)) {
        describe(cx, module, &pass->info);
        explain(cx, module);
        return module;
    }
    if (o.fault)
        report_error(cx, place, "internal", "a fault of glsl2cuda's own: %s", o.fault);
    else if (cx->options->explain || cx->options->dump_ir || cx->options->verify_ir)
        report_remark(cx, place, "not-optimised",
                      "%s is too large to optimise, so it gets the port", pass->info.name);
    return NULL;
}

void workspace_release(Workspace *workspace) {
    context_release(&workspace->modules);
    context_release(&workspace->scratch);
}
