/* glsl2cuda-run conform: runs the public conformance suites, or the generated one. */
#include "runtime-viewer/cli/command.h"
#include "runtime-viewer/conform/generated/suite.h"
#include "runtime-viewer/conform/run.h"
#include "runtime-viewer/output/destination.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { OPTION_JUNIT, OPTION_ONLY };

static const OwnOption options[] = {
    [OPTION_JUNIT] = {"junit", "FILE", "also write the results as JUnit XML"},
    [OPTION_ONLY] = {"only", "TEXT", "run the cases whose file or name holds TEXT"},
    {0},
};

static const char *const suite_extensions[] = {".test", ".shader_test", NULL};

static bool find_inputs(const Arguments *arguments, PathList *files, Error *error) {
    for (size_t i = 0; i < arguments->input_count; i++) {
        const char *input = arguments->inputs[i];
        size_t count = files->count;
        if (!(is_directory(input) ? find_files(input, suite_extensions, files)
                                  : path_list_add(files, input)))
            return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", input, strerror(errno));
        if (files->count == count)
            return fail(error, G2C_BAD_INPUT, "%s holds no .test or .shader_test files", input);
    }
    return true;
}

static bool read_file(Suite *suite, const char *path, Error *error) {
    if (!has_extension(path, suite_extensions))
        return fail(error, G2C_BAD_INPUT, "%s is neither a dEQP .test nor a piglit .shader_test",
                    path);
    size_t size = 0;
    char *bytes = file_read(path, &size);
    if (!bytes)
        return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    const char *text = bytes;
    bool is_text = strlen(text) == size;
    take_prefix(&text, "\xEF\xBB\xBF");
    if (is_text && has_extension(path, suite_extensions + 1))
        read_piglit(suite, path, text);
    else if (is_text)
        read_deqp(suite, path, text);
    free(bytes);
    return is_text || fail(error, G2C_BAD_INPUT, "%s holds NUL bytes; save it as UTF-8", path);
}

static void keep_matching(Suite *suite, const char *text) {
    uint32_t kept = 0;
    FOR_EACH (test, suite->cases)
        if (strstr((*test)->file, text) || ((*test)->name && strstr((*test)->name, text)))
            suite->cases.items[kept++] = *test;
    suite->cases.count = kept;
}

static bool read_suite(Suite *suite, const Arguments *arguments, PathList *files, Error *error) {
    const char *junit = arguments->own[OPTION_JUNIT];
    if (!find_inputs(arguments, files, error))
        return false;
    Inputs inputs = {0};
    require_memory(inputs_add_all(&inputs, (const char *const *)files->paths, files->count));
    bool spared = !junit || !would_overwrite(&inputs, junit);
    inputs_free(&inputs);
    if (!spared)
        return fail(error, G2C_BAD_USAGE, OUTPUT_IS_INPUT, junit);
    for (size_t i = 0; i < files->count; i++)
        if (!read_file(suite, files->paths[i], error))
            return false;
    if (arguments->own[OPTION_ONLY])
        keep_matching(suite, arguments->own[OPTION_ONLY]);
    return suite->cases.count || fail(error, G2C_BAD_INPUT, "there is no case to run");
}

static bool write_junit(const Suite *suite, const char *path, Error *error) {
    Destination destination;
    destinations_guard();
    if (!destination_open(&destination, path, error))
        return false;
    suite_print_junit(suite, destination.output.stream);
    return destination_close(&destination, true, error);
}

static void record(void *context, const char *name, const char *failure) {
    Suite *suite = context;
    Case *test = suite_add(suite, "generated", format_text(suite->cx, "%s", name));
    settle(&test->outcome, failure ? VERDICT_FAILED : VERDICT_PASSED, "%s", failure ? failure : "");
}

static int run_generated(Suite *suite, const Arguments *arguments) {
    Backend *backend = NULL;
    int status = open_backend(arguments, &backend);
    if (status != STATUS_OK)
        return status;
    Error error;
    SuiteRequest request = {&arguments->run.translator,
                            arguments->own[OPTION_ONLY],
                            arguments->jobs,
                            record,
                            suite,
                            stdout};
    bool ran = run_generated_suite(backend, &request, &error);
    backend_close(backend);
    return ran ? STATUS_OK : report(&error);
}

static int conform(Suite *suite, const Arguments *arguments, PathList *files) {
    Error error;
    if (setjmp(suite->cx->abandon)) {
        fail_out_of_memory(&error);
        return report(&error);
    }
    if (arguments->input_count && !read_suite(suite, arguments, files, &error))
        return report(&error);
    int status =
        arguments->input_count ? suite_run(suite, arguments) : run_generated(suite, arguments);
    if (status != STATUS_OK)
        return status;
    bool passed = suite_print(suite, stdout);
    const char *junit = arguments->own[OPTION_JUNIT];
    if (junit && !write_junit(suite, junit, &error))
        return report(&error);
    return passed ? STATUS_OK : STATUS_FAILED;
}

static int run(const Arguments *arguments) {
    Context cx = {0};
    PathList files = {0};
    int status = conform(&(Suite){.cx = &cx}, arguments, &files);
    path_list_free(&files);
    context_release(&cx);
    return status;
}

const Command conform_command = {
    .name = "conform",
    .operands = "[FILE|DIR...]",
    .summary = "Run dEQP's .test and piglit's .shader_test files, or try every built-in",
    .examples = "  glsl2cuda-run conform\n"
                "  glsl2cuda-run conform VK-GL-CTS/data/gles3/shaders --junit results.xml\n"
                "  glsl2cuda-run conform piglit/generated_tests --only fs-atan --backend cpu\n",
    .options = options,
    .run = run,
};
