/* Translates a shader and writes its files. */
#include "translator/cli/job.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_job(const Plan *plan, Job *job, const char *code, char *text) {
    g2c_message message = {.severity = G2C_ERROR, .code = code, .text = text, .file = job->input};
    g2c_result result = {.messages = &message, .message_count = 1};
    free(job->messages);
    job->messages = or_exit(g2c_format_messages(&result, plan->command->translator.style));
    job->outcome = OUTCOME_FAILED;
    free(text);
    return false;
}

static bool is_input(const Plan *plan, const Job *job, const char *path) {
    Inputs included = {0};
    require_memory(inputs_add_all(&included, (const char *const *)job->dependencies.paths,
                                  job->dependencies.count));
    bool found = would_overwrite(&plan->inputs, path) ||
                 (job->dependencies.count && would_overwrite(&included, path));
    inputs_free(&included);
    return found;
}

static bool save(const Plan *plan, Job *job, const char *path, const char *text) {
    if (file_write(path, text, strlen(text)))
        return true;
    return fail_job(plan, job, "cannot-write",
                    new_text("cannot write '%s': %s", path, strerror(errno)));
}

static void put_make_word(FILE *stream, const char *path) {
    for (; *path; path++) {
        if (strchr(" \t#:", *path))
            fputc('\\', stream);
        if (*path == '$')
            fputc('$', stream);
        fputc(*path == '\n' ? '?' : *path, stream);
    }
}

static char *depfile_text(const Job *job) {
    char *text;
    size_t size;
    FILE *stream = or_exit(open_memstream(&text, &size));
    put_make_word(stream, job->destinations[TO_OUTPUT]);
    fputs(": ", stream);
    put_make_word(stream, strcmp(job->input, "-") ? job->input : "");
    for (size_t i = 0; i < job->dependencies.count; i++) {
        fputs(" \\\n  ", stream);
        put_make_word(stream, job->dependencies.paths[i]);
    }
    fputc('\n', stream);
    return or_exit(fclose(stream) == 0 ? text : NULL);
}

void save_contents(const Plan *plan, Job *job) {
    char *const *paths = job->destinations;
    bool ok = true;
    for (size_t i = 0; ok && i < DESTINATION_COUNT; i++)
        if (job->contents[i] && is_input(plan, job, paths[i]))
            ok = fail_job(plan, job, "output-is-input", new_text(OUTPUT_IS_INPUT, paths[i]));
    for (size_t i = DESTINATION_COUNT; i--;) { /* the output last, as make expects */
        ok = ok && (!job->contents[i] || save(plan, job, paths[i], job->contents[i]));
        free(job->contents[i]);
        job->contents[i] = NULL;
    }
}

/* A file that opens with the same line is our own, from an earlier run. */
static bool replaces_other_work(const char *path, const char *text) {
    char place[PATH_MAX];
    size_t size;
    char *old = !is_stream(path) && path_resolve(path, place) ? file_read(place, &size) : NULL;
    bool other = old && strncmp(old, text, strcspn(text, "\n") + 1) != 0;
    free(old);
    return other;
}

static void save_translation(const Plan *plan, Job *job, const g2c_result *result) {
    char *const *paths = job->destinations;
    if (paths[TO_REFLECTION]) {
        char *json = or_exit(g2c_reflect_json(result));
        job->contents[TO_REFLECTION] = new_text("%s\n", json);
        free(json);
    }
    if (paths[TO_DEPFILE] && paths[TO_OUTPUT])
        job->contents[TO_DEPFILE] = depfile_text(job);
    if (paths[TO_OUTPUT])
        job->contents[TO_OUTPUT] = new_text("%s", result->text);
    /* Another shader of the batch may turn out to include such a file. */
    bool waits = false;
    for (size_t i = 0; plan->is_batch && i < DESTINATION_COUNT; i++)
        waits |= job->contents[i] && replaces_other_work(paths[i], job->contents[i]);
    if (!waits)
        save_contents(plan, job);
    if (!paths[TO_OUTPUT] && result->text && job->outcome == OUTCOME_TRANSLATED)
        job->text = new_text("%s", result->text);
}

/* Unpacked files are there to be edited, so unpacking again must not replace them. */
static void save_unpacked(const Plan *plan, Job *job, const g2c_result *result) {
    for (int writing = 0; writing <= 1; writing++) {
        for (size_t i = 0; i < result->file_count && job->outcome != OUTCOME_FAILED; i++) {
            const g2c_file *file = &result->files[i];
            char *path = new_text("%s/%s", job->destinations[TO_OUTPUT], file->name);
            if (writing)
                save(plan, job, path, file->text);
            else if (file_differs(path, file->text, strlen(file->text)))
                fail_job(plan, job, "output-exists",
                         new_text("'%s' exists and differs; remove it, or unpack elsewhere", path));
            free(path);
        }
    }
}

static Outcome outcome_of(const Plan *plan, const Job *job, const g2c_result *result) {
    /* Such as package.json. */
    if (job->found && result->message_count &&
        strcmp(result->messages[0].code, "not-a-shader") == 0)
        return OUTCOME_SKIPPED;
    if (job->shader_count > 1 && !job->shader_number && !plan->command->translator.shader_chosen)
        return OUTCOME_SEVERAL;
    return result->ok ? OUTCOME_TRANSLATED : OUTCOME_FAILED;
}

static void take_result(const Plan *plan, Job *job, const g2c_result *result) {
    const TranslatorOptions *translator = &plan->command->translator;
    job->shader_count = MAX(job->shader_count, result->shader_count);
    job->outcome = outcome_of(plan, job, result);
    job->is_invalid = !result->ok;
    if (job->outcome == OUTCOME_SEVERAL && strcmp(job->input, "-") == 0)
        fail_job(
            plan, job, "several-shaders",
            new_text("the export holds %zu shaders; choose one with --shader, or name the file",
                     job->shader_count));
    else if (job->outcome == OUTCOME_TRANSLATED || job->outcome == OUTCOME_FAILED)
        job->messages = or_exit(g2c_format_messages(result, translator->style));
    for (size_t i = 0; i < result->dependency_count; i++)
        require_memory(path_list_add(&job->dependencies, result->dependencies[i]));
    if (job->outcome == OUTCOME_TRANSLATED)
        (translator->options.unpack ? save_unpacked : save_translation)(plan, job, result);
}

static g2c_options options_of(const Plan *plan, const Job *job) {
    g2c_options options = plan->command->translator.options;
    options.name_space = job->name_space;
    options.one_of_many = plan->is_batch;
    options.set_apart = plan->set_apart;
    options.set_apart_count = plan->set_apart_count;
    return options;
}

static g2c_result *translate(const Job *job, const char *text, size_t size, g2c_options options) {
    return g2c_translate(strcmp(job->input, "-") ? job->input : "stdin", text, size, &options);
}

static g2c_result *translate_listed(const Plan *plan, const Job *job, const ShaderList *list,
                                    size_t index) {
    g2c_options options = options_of(plan, job);
    if (index < list->count) {
        size_t size;
        char *text = export_of_one(list, index, &size);
        g2c_result *result = translate(job, text, size, options);
        free(text);
        /* A fault in the JSON itself must be shown at its place in the whole file. */
        if (!result || result->ok || strcmp(result->messages[0].code, "bad-json") != 0)
            return result;
        g2c_free(result);
    }
    options.shader_index = index;
    return translate(job, list->text, strlen(list->text), options);
}

/* What goes wrong here is reported when the job is run. A pipe can be read only then. */
void survey_job(const Plan *plan, Job *job) {
    struct stat status;
    size_t size;
    bool is_file =
        strcmp(job->input, "-") != 0 && stat(job->input, &status) == 0 && S_ISREG(status.st_mode);
    char *text = job->name_space && is_file ? file_read(job->input, &size) : NULL;
    g2c_options options = options_of(plan, job);
    options.check_only = true;
    g2c_result *result = text ? translate(job, text, size, options) : NULL;
    if (result && result->ok && result->definition_count) {
        size_t bytes = result->definition_count * sizeof *job->definitions;
        job->definitions = memcpy(or_exit(malloc(bytes)), result->definitions, bytes);
        job->definition_count = result->definition_count;
    }
    g2c_free(result);
    free(text);
}

static void finish(const Plan *plan, Job *job, g2c_result *result) {
    if (result)
        take_result(plan, job, result);
    else
        fail_job(plan, job, "out-of-memory", new_text("out of memory"));
    g2c_free(result);
}

void run_job(const Plan *plan, Job *job) {
    if (job->shader_number) {
        finish(
            plan, job,
            translate_listed(plan, job, &plan->jobs[job->parent].shaders, job->shader_number - 1));
        return;
    }
    size_t size;
    char *text = file_read(job->input, &size);
    if (!text) {
        fail_job(plan, job, "unreadable-file",
                 new_text("cannot read the file: %s", strerror(errno)));
        return;
    }
    ShaderList list = find_shaders(text);
    bool several =
        list.count > 1 && !plan->command->translator.shader_chosen && strlen(text) == size;
    job->shader_count = several ? list.count : 0;
    /* The first of several tells whether they are shaders at all. */
    finish(plan, job,
           several ? translate_listed(plan, job, &list, 0)
                   : translate(job, text, size, options_of(plan, job)));
    free(list.marks);
    if (job->outcome == OUTCOME_SEVERAL)
        job->export = text;
    else
        free(text);
}
