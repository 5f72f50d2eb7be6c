/* The compare command: how far our pictures are from the OpenGL driver's. */
#include "runtime-viewer/compare/comparison.h"

#include "runtime-viewer/cli/command.h"
#include "runtime-viewer/output/destination.h"

#include <stdlib.h>
#include <string.h>

enum { OPTION_TOLERANCE, OPTION_ALLOW };

static const OwnOption options[] = {
    {"tolerance", "N", "a pixel differs if a channel is off by more than N of 255 (default 8)"},
    {"allow", "PERCENT", "pictures are the same if no more of their pixels differ (default 1)"},
    {0},
};

typedef struct Run {
    const Arguments *arguments;
    Criteria criteria;
    PathList shaders;
    Destination destination;
    FILE *gallery; /* NULL unless one is written */
    size_t counts[VERDICT_COUNT];
    char devices[4 * LABEL_SIZE];
    int status;
} Run;

static void compare_one(size_t index, void *result, void *data) {
    const Run *run = data;
    compare_shader(run->arguments, &run->criteria, run->shaders.paths[index], result);
}

static void print_outcome(const Run *run, const char *path, const Comparison *comparison) {
    char *text = comparison_text(comparison);
    if (run->criteria.alone && !comparison->measured)
        complain("cannot compare %s%s%s", path, strchr(text, '\n') ? ":\n" : ": ", text);
    else
        printf("%-9s  %s: %.*s\n", verdict_names[comparison->verdict], path,
               (int)strcspn(text, "\n"), text);
    fflush(stdout);
    free(text);
}

static void take_one(size_t index, const void *result, bool crashed, void *data) {
    Run *run = data;
    static const Comparison crash = {
        .verdict = VERDICT_FAILED,
        .error = {G2C_DEVICE_FAILED, "a back end or the driver crashed"}};
    const Comparison *comparison = crashed ? &crash : result;
    const char *path = run->shaders.paths[index];
    if (comparison->measured && !run->devices[0]) {
        snprintf(run->devices, sizeof run->devices, "the %s back end (%s) against %s",
                 comparison->backend, comparison->devices[0], comparison->devices[1]);
        note("comparing %s", run->devices);
    }
    print_outcome(run, path, comparison);
    run->counts[comparison->verdict]++;
    if (comparison->fatal || (run->criteria.alone && !comparison->measured))
        run->status = exit_status(&comparison->error);
    Error error;
    if (run->gallery)
        gallery_add(run->gallery, run->arguments, path, comparison);
    else if (run->arguments->out && comparison->measured &&
             !side_by_side_save(run->arguments, comparison, &error))
        run->status = report(&error);
}

static int prepare(Run *run) {
    const Arguments *arguments = run->arguments;
    const char *tolerance = arguments->own[OPTION_TOLERANCE], *allow = arguments->own[OPTION_ALLOW];
    if ((tolerance && !parse_whole("--tolerance", tolerance, 0, &run->criteria.tolerance)) ||
        (allow && !parse_number("--allow", allow, 0, &run->criteria.percent)))
        return STATUS_USAGE;
    int status = list_shaders(arguments, &run->shaders);
    if (status != STATUS_OK)
        return status;
    run->criteria.alone = arguments->input_count == 1 && !is_directory(arguments->inputs[0]);
    const char *out = arguments->out;
    Error error;
    if (out && has_extension(out, (const char *[]){".html", ".htm", NULL})) {
        destinations_guard();
        if (!destination_open(&run->destination, out, &error))
            return report(&error);
        run->gallery = run->destination.output.stream;
        gallery_begin(run->gallery);
    } else if (out &&
               (!has_extension(out, (const char *[]){".png", NULL}) || run->shaders.count > 1)) {
        return report_usage(
            "compare writes a .png for one shader, or an .html gallery for any number");
    }
    return STATUS_OK;
}

static void conclude(Run *run) {
    const size_t *counts = run->counts;
    char summary[LABEL_SIZE];
    snprintf(summary, sizeof summary, "%zu same, %zu different, %zu failed, %zu skipped",
             counts[VERDICT_SAME], counts[VERDICT_DIFFERENT], counts[VERDICT_FAILED],
             counts[VERDICT_SKIPPED]);
    if (!run->criteria.alone)
        puts(summary);
    if (run->gallery) {
        Error error;
        bool complete = run->status == STATUS_OK;
        gallery_end(run->gallery, summary, run->devices);
        if (!destination_close(&run->destination, complete, &error) && complete)
            run->status = report(&error);
    }
    if (run->status == STATUS_OK && (counts[VERDICT_DIFFERENT] || counts[VERDICT_FAILED]))
        run->status = STATUS_FAILED;
}

static int run_compare(const Arguments *arguments) {
    Run run = {.arguments = arguments, .criteria = {.tolerance = DEFAULT_TOLERANCE, .percent = 1}};
    run.status = prepare(&run);
    if (run.status == STATUS_OK) {
        Batch batch = {.count = run.shaders.count,
                       .result_size =
                           sizeof(Comparison) + (arguments->out ? strip_bytes(arguments) : 0),
                       .jobs = arguments->jobs,
                       .job = compare_one,
                       .done = take_one,
                       .data = &run};
        Error error;
        if (!run_batch(&batch, &error))
            run.status = report(&error);
        conclude(&run);
    }
    path_list_free(&run.shaders);
    return run.status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "SHADER|DIR...",
    .summary = "measure how far our picture is from the OpenGL driver's",
    .examples = "  glsl2cuda-run compare scene.glsl --time 10 -o side-by-side.png\n"
                "  glsl2cuda-run compare downloads/ --media media/ -o gallery.html\n",
    .options = options,
    .width = 384,
    .height = 216,
    .run = run_compare,
};
