/* Finds the inputs, and gives each its own outputs. */
#include "translator/cli/plan.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *new_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : text);
}

static int stem_end(const char *path) {
    return (int)(path_extension(path) - path);
}

static bool names_directory(const char *path) {
    return path[strlen(path) - 1] == '/' || is_directory(path);
}

static char *path_in(const char *directory, const char *name, int length, const char *extension) {
    const char *slash = directory[strlen(directory) - 1] == '/' ? "" : "/";
    return new_text("%s%s%.*s%s", directory, slash, length, name, extension);
}

/* `path` itself, or the input's place under it if it is a directory. */
static char *destination(const Plan *plan, const char *path, const char *name,
                         const char *extension) {
    if (!path || !*path)
        return NULL;
    if (!plan->is_batch && !names_directory(path))
        return new_text("%s", path);
    return path_in(path, name, stem_end(name), extension);
}

static Job *add_job(Plan *plan) {
    plan->jobs = or_exit(reallocarray(plan->jobs, plan->count + 1, sizeof *plan->jobs));
    plan->jobs[plan->count] = (Job){0};
    return &plan->jobs[plan->count++];
}

/* `name` is the input's path under the directory that the user named, or its file name. */
static Job *add_input(Plan *plan, const char *input, const char *name) {
    const Command *command = plan->command;
    const g2c_options *options = &command->translator.options;
    Job *job = add_job(plan);
    job->input = new_text("%s", input);
    require_memory(inputs_add(&plan->inputs, input));
    if (options->name_space)
        job->name_space = new_text("%s", options->name_space);
    const char *extension = options->unpack            ? ""
                            : options->preprocess_only ? ".i"
                            : options->dump_ir         ? ".ir"
                            : options->library         ? ".cuh"
                                                       : ".cu";
    char *output = NULL;
    if (options->unpack && !plan->is_batch)
        output = new_text("%s", command->output);
    else if (!options->check_only)
        output = destination(plan, command->output, name, extension);
    job->destinations[TO_OUTPUT] = output;
    job->destinations[TO_REFLECTION] = destination(plan, command->reflection, name, ".json");
    if (command->depfile)
        job->destinations[TO_DEPFILE] = new_text("%s", command->depfile);
    else if (command->wants_depfile && output)
        job->destinations[TO_DEPFILE] = new_text("%.*s.d", stem_end(output), output);
    return job;
}

static bool add_directory(Plan *plan, const char *directory) {
    const g2c_options *options = &plan->command->translator.options;
    const char *const *extensions =
        options->unpack ? (const char *const[]){".json", NULL} : shader_extensions;
    PathList found = {0};
    bool ok = find_files(directory, extensions, &found) ||
              complain("cannot search '%s': %s", directory, strerror(errno));
    if (ok && !found.count)
        ok = complain("'%s' holds no .glsl, .frag, .fs, .fsh or .json file", directory);
    char *real = realpath(directory, NULL);
    for (size_t i = 0; ok && i < found.count; i++) {
        const char *name = found.paths[i] + strlen(directory);
        Job *job = add_input(plan, found.paths[i], name + strspn(name, "/"));
        job->found = true;
        if (options->library && !job->name_space)
            job->name_space = new_text("%s", basename(real ? real : directory));
    }
    free(real);
    path_list_free(&found);
    return ok;
}

typedef struct Claim {
    char *place;
    const char *path, *input;
} Claim;

static Claim claim(const char *path, const char *input) {
    char place[PATH_MAX];
    return (Claim){new_text("%s", path_resolve(path, place) ? place : path), path, input};
}

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    int order = strcmp(a->place, b->place);
    return order ? order : strcmp(a->input, b->input);
}

static bool outputs_are_distinct(const Plan *plan) {
    Claim *claims = or_exit(calloc(plan->count * DESTINATION_COUNT + 1, sizeof *claims));
    size_t count = 0;
    if (plan->header)
        claims[count++] = claim(plan->header, "--emit-header");
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        for (size_t i = 0; i < DESTINATION_COUNT; i++)
            if (job->destinations[i] && job->outcome != OUTCOME_SPLIT &&
                !is_stream(job->destinations[i]))
                claims[count++] = claim(job->destinations[i], job->input);
    qsort(claims, count, sizeof *claims, compare_claims);
    bool distinct = true;
    for (size_t i = 1; i < count; i++)
        if (strcmp(claims[i - 1].place, claims[i].place) == 0)
            distinct = complain("'%s' and '%s' would both write '%s'; rename one, or translate "
                                "them apart",
                                claims[i - 1].input, claims[i].input, claims[i].path);
    while (count)
        free(claims[--count].place);
    free(claims);
    return distinct;
}

static char *header_path(const Plan *plan) {
    const Command *command = plan->command;
    const char *output = command->output;
    if (!command->wants_header || !output)
        return NULL;
    if (plan->is_batch || !command->input_count || names_directory(output))
        return destination(plan, output, "glsl_compat", ".cuh");
    return new_text("%.*sglsl_compat.cuh", (int)(basename(output) - output), output);
}

static bool suits_batch(const Command *command) {
    const g2c_options *options = &command->translator.options;
    if (!command->output && !options->check_only && !options->preprocess_only)
        return complain("several inputs need -o DIRECTORY, or --check");
    if (command->output && access(command->output, F_OK) == 0 && !is_directory(command->output))
        return complain("several inputs need a directory after -o, but '%s' is a file",
                        command->output);
    return !command->depfile || complain("-MF is for one input; -MD writes a depfile for each");
}

int plan_make(const Command *command, Plan *plan) {
    *plan = (Plan){.command = command};
    plan->is_batch =
        command->input_count > 1 || (command->input_count && is_directory(command->inputs[0]));
    if (plan->is_batch && !suits_batch(command))
        return EXIT_USAGE;
    for (size_t i = 0; i < command->input_count; i++) {
        const char *input = command->inputs[i];
        if (!is_directory(input))
            add_input(plan, input, strcmp(input, "-") ? basename(input) : "stdin");
        else if (!add_directory(plan, input))
            return EXIT_FAILURE;
    }
    plan->header = header_path(plan);
    return outputs_are_distinct(plan) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static char *numbered(const char *path, size_t number, bool unpacked) {
    if (!path)
        return NULL;
    if (unpacked)
        return new_text("%s/%zu", path, number);
    if (is_stream(path))
        return new_text("%s", path);
    return new_text("%.*s-%zu%s", stem_end(path), path, number, path_extension(path));
}

static void add_shader(Plan *plan, size_t export_index, size_t number) {
    Job *job = add_job(plan);
    const Job *export = &plan->jobs[export_index];
    const char *stem = export->name_space ? export->name_space : basename(export->input);
    job->input = new_text("%s", export->input);
    job->name_space = new_text("%.*s_%zu", stem_end(stem), stem, number);
    job->shader_number = number;
    job->parent = export_index;
    for (size_t i = 0; i < DESTINATION_COUNT; i++)
        job->destinations[i] =
            numbered(export->destinations[i], number, plan->command->translator.options.unpack);
}

bool plan_split_exports(Plan *plan) {
    size_t count = plan->count;
    for (size_t i = 0; i < count; i++) {
        if (plan->jobs[i].outcome != OUTCOME_SEVERAL)
            continue;
        plan->jobs[i].outcome = OUTCOME_SPLIT;
        plan->jobs[i].shaders = find_shaders(plan->jobs[i].export);
        plan->is_batch = true;
        for (size_t number = 1; number <= plan->jobs[i].shader_count; number++)
            add_shader(plan, i, number);
    }
    return plan->count == count || outputs_are_distinct(plan);
}

void plan_free(Plan *plan) {
    for (Job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
        free(job->input);
        free(job->name_space);
        for (size_t i = 0; i < DESTINATION_COUNT; i++) {
            free(job->destinations[i]);
            free(job->contents[i]);
        }
        free(job->text);
        free(job->messages);
        free(job->export);
        free(job->shaders.marks);
        free(job->definitions);
        path_list_free(&job->dependencies);
    }
    free(plan->jobs);
    free(plan->header);
    free(plan->set_apart);
    inputs_free(&plan->inputs);
}
