/* glsl2cuda-run bench: times our kernels against the port, --math exact and the GL driver. */
#include "runtime-viewer/backend/cache.h"
#include "runtime-viewer/base/median.h"
#include "runtime-viewer/base/process.h"
#include "runtime-viewer/cli/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { OWN_AGAINST };
enum { ON_GPU = -1 }; /* what a probe gives in place of STATUS_OK */
static const double agreeing_share = 0.95;

static const OwnOption options[] = {
    {"against", "LIST", "some of port,exact,fragment,compute, or none (default: the last three)"},
    {0},
};

typedef struct Bench {
    const Arguments *arguments;
    PathList shaders;
    bool wanted[ROUTE_COUNT];
    int turn;
    Measurement *results; /* of the shaders that were measured */
    size_t measured, skipped, failed;
    int status;
} Bench;

static bool choose_routes(const char *list, bool wanted[ROUTE_COUNT]) {
    wanted[ROUTE_OURS] = true;
    for (const char *name = list; *name && strcmp(list, "none") != 0;) {
        size_t length = strcspn(name, ",");
        Route route = ROUTE_PORT;
        while (route < ROUTE_COUNT && (strlen(route_names[route]) != length ||
                                       strncmp(name, route_names[route], length) != 0))
            route++;
        if (route == ROUTE_COUNT)
            return complain("--against takes some of port,exact,fragment,compute, not '%s'", list);
        wanted[route] = true;
        name += length + (name[length] == ',');
    }
    return true;
}

/* ---- The table ---- */

static void print_heading(const Bench *bench) {
    printf(
        "Milliseconds a frame at %ux%u; x: how many times as fast ours is; same: pixels close to "
        "ours.\n%-24s %9s %5s %5s %6s %8s %6s %6s",
        bench->arguments->width, bench->arguments->height, "shader", "ours", "block", "regs",
        "local", "build", "once", "MB");
    for (Route route = ROUTE_PORT; route < ROUTE_COUNT; route++)
        if (bench->wanted[route])
            printf(" | %9s %6s %4s", route_names[route], "x", "same");
    puts(bench->wanted[ROUTE_COMPUTE] ? " group" : "");
}

static void print_block(BlockShape block) {
    char text[32] = "-";
    if (block.width)
        snprintf(text, sizeof text, "%ux%u", block.width, block.height);
    printf(" %5s", text);
}

static double speed_up(const Measurement *result, Route route) {
    return result->routes[route].seconds / result->routes[ROUTE_OURS].seconds;
}

static void print_row(const Bench *bench, const char *name, const Measurement *result) {
    printf("%-24s %9.3f", name, result->routes[ROUTE_OURS].seconds * 1e3);
    print_block(result->routes[ROUTE_OURS].block);
    printf(" %5u %6u %8.0f %6.2f %6.1f", result->registers, result->local_bytes,
           result->build_seconds * 1e3, result->tabulating_seconds * 1e3,
           (double)result->table_bytes / 1e6);
    for (Route route = ROUTE_PORT; route < ROUTE_COUNT; route++) {
        const Timing *timing = &result->routes[route];
        if (timing->seconds > 0)
            printf(" | %9.3f %6.2f %3.0f%%", timing->seconds * 1e3, speed_up(result, route),
                   floor(timing->agreement * 100));
        else if (bench->wanted[route])
            printf(" | %9s %6s %4s", "-", "-", "-");
    }
    if (bench->wanted[ROUTE_COMPUTE])
        print_block(result->routes[ROUTE_COMPUTE].block);
    putchar('\n');
    for (Route route = ROUTE_PORT; route < ROUTE_COUNT; route++)
        if (*result->routes[route].problem)
            printf("    no %s time: %s\n", route_names[route], result->routes[route].problem);
}

static void summarise_route(const Bench *bench, Route route, double *ratios) {
    size_t count = 0, agreeing = 0;
    double logarithms = 0;
    const char *device = "";
    for (size_t i = 0; i < bench->measured; i++) {
        const Measurement *result = &bench->results[i];
        if (result->routes[route].seconds <= 0)
            continue;
        logarithms += log(ratios[count++] = speed_up(result, route));
        agreeing += result->routes[route].agreement >= agreeing_share;
        device = result->routes[route].device;
    }
    if (count == 0)
        return;
    double middle = median(ratios, count);
    printf("against %s (%s): %.2fx as a geometric mean, median %.2fx, least %.2fx; %zu of %zu "
           "pictures agree\n",
           route_names[route], device, exp(logarithms / (double)count), middle, ratios[0], agreeing,
           count);
}

static void summarise(const Bench *bench) {
    printf("\n%zu measured, %zu failed, %zu skipped\n", bench->measured, bench->failed,
           bench->skipped);
    if (bench->measured == 0)
        return;
    double *ratios = or_exit(calloc(bench->measured, sizeof *ratios)), logarithms = 0;
    for (size_t i = 0; i < bench->measured; i++) {
        const Measurement *result = &bench->results[i];
        ratios[i] = result->build_seconds / result->empty_build_seconds;
        logarithms += log(result->routes[ROUTE_OURS].seconds * 1e3);
    }
    printf(
        "ours (%s): %.3f ms as a geometric mean; the median build takes %.1fx an empty kernel's\n",
        bench->results[0].routes[ROUTE_OURS].device, exp(logarithms / (double)bench->measured),
        median(ratios, bench->measured));
    for (Route route = ROUTE_PORT; route < ROUTE_COUNT; route++)
        summarise_route(bench, route, ratios);
    free(ratios);
}

/* ---- The run ---- */

static void job(size_t index, void *result, void *data) {
    const Bench *bench = data;
    measure(bench->arguments, bench->shaders.paths[index], bench->wanted, bench->turn, result);
}

static void done(size_t index, const void *outcome, bool crashed, void *data) {
    Bench *bench = data;
    const Measurement *result = outcome;
    const char *name = basename(bench->shaders.paths[index]);
    if (!crashed && result->status == G2C_OK) {
        print_row(bench, name, result);
        bench->results[bench->measured++] = *result;
        return;
    }
    bool skipped = !crashed && result->status == G2C_MISSING_MEDIA && bench->shaders.count > 1;
    printf("%-24s %s: %s\n", name, skipped ? "skipped" : "failed",
           crashed ? "its process crashed" : result->routes[ROUTE_OURS].problem);
    bench->skipped += skipped;
    bench->failed += !skipped;
    if (!skipped)
        bench->status =
            MAX(bench->status,
                crashed ? STATUS_DEVICE : exit_status(&(Error){.status = result->status}));
}

static bool went_well(const void *outcome) {
    const Measurement *result = outcome;
    bool well = result->status == G2C_OK;
    for (Route route = 0; route < ROUTE_COUNT; route++)
        well &= !*result->routes[route].problem;
    return well;
}

static void probe(size_t index, void *result, void *data) {
    (void)index;
    Backend *backend = NULL;
    int status = open_backend(((const Bench *)data)->arguments, &backend);
    *(int *)result = backend && strcmp(backend->name, "cuda") == 0 ? ON_GPU : status;
    backend_close(backend);
}

static void probed(size_t index, const void *result, bool crashed, void *data) {
    (void)index;
    ((Bench *)data)->status = crashed ? STATUS_DEVICE : *(const int *)result;
}

/* A GPU's shaders are compiled side by side; on the CPU that would spoil the times. The device is
 * tried in a process of its own, since CUDA does not survive a fork. */
static bool measure_all(Bench *bench, Error *error) {
    if (!run_batch(&(Batch){1, sizeof(int), 1, probe, probed, bench, NULL}, error))
        return false;
    if (bench->status > STATUS_OK)
        return true;
    unsigned jobs = bench->status == ON_GPU ? bench->arguments->jobs * 3 / 4 : 1;
    bench->status = STATUS_OK;
    print_heading(bench);
    if (!run_batch(
            &(Batch){bench->shaders.count, sizeof(Measurement), jobs, job, done, bench, went_well},
            error))
        return false;
    summarise(bench);
    return true;
}

static void turn_caches_off(void) {
    setenv(NO_CACHE_VARIABLE, "1", true);
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
}

static int run(const Arguments *arguments) {
    Bench bench = {.arguments = arguments};
    const char *against = arguments->own[OWN_AGAINST];
    if (!choose_routes(against ? against : "exact,fragment,compute", bench.wanted))
        return STATUS_USAGE;
    turn_caches_off();
    setlinebuf(stdout);
    Error error;
    if ((bench.status = list_shaders(arguments, &bench.shaders)) == STATUS_OK) {
        bench.results = or_exit(calloc(bench.shaders.count, sizeof *bench.results));
        bench.turn = memory_file("", 0, &error);
        if (bench.turn < 0 || !measure_all(&bench, &error))
            bench.status = report(&error);
    }
    free(bench.results);
    path_list_free(&bench.shaders);
    return bench.status;
}

const Command bench_command = {
    .name = "bench",
    .operands = "SHADER|DIR...",
    .summary = "Time shaders against --math exact and the GL driver",
    .examples = "  glsl2cuda-run bench shaders\n"
                "  glsl2cuda-run bench scene.glsl --against compute --time 10\n"
                "  glsl2cuda-run bench shaders --backend cpu --size 640x360 --against fragment\n",
    .options = options,
    .width = 3840,
    .height = 2160,
    .run = run,
};
