/* The program glsl2cuda. */
#include "translator/cli/conflicts.h"
#include "translator/cli/job.h"
#include "translator/cli/project.h"
#include "translator/cli/workers.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static bool is_included(const Plan *plan, const char *path) {
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        for (size_t i = 0; job->outcome == OUTCOME_TRANSLATED && i < job->dependencies.count; i++)
            if (strcmp(basename(path), basename(job->dependencies.paths[i])) == 0 &&
                same_file(path, job->dependencies.paths[i]))
                return true;
    return false;
}

/* A tree of shaders also holds the files that they include, which need not stand alone. */
static void excuse_included_files(Plan *plan) {
    if (plan->command->translator.options.library)
        return;
    for (Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        if (job->outcome == OUTCOME_FAILED && job->found && job->is_invalid &&
            is_included(plan, job->input))
            job->outcome = OUTCOME_SKIPPED;
}

/* In the order of the inputs, however the workers ran. */
static bool print_results(const Plan *plan) {
    size_t counts[OUTCOME_SPLIT + 1] = {0};
    bool json = plan->command->translator.style == G2C_STYLE_JSON;
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
        counts[job->outcome]++;
        if (job->text)
            fputs(job->text, stdout);
        if (!job->messages || job->outcome == OUTCOME_SKIPPED)
            continue;
        if (job->shader_number && *job->messages && !json)
            fprintf(stderr, "%s: in shader %zu:\n", job->input, job->shader_number);
        fputs(job->messages, stderr);
    }
    if (plan->is_batch && !json)
        fprintf(stderr, "%zu %s, %zu failed, %zu skipped\n", counts[OUTCOME_TRANSLATED],
                plan->command->translator.options.check_only ? "passed" : "translated",
                counts[OUTCOME_FAILED], counts[OUTCOME_SKIPPED]);
    return counts[OUTCOME_FAILED] == 0;
}

/* Only now are all the included files known. */
static void save_the_rest(Plan *plan) {
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        require_memory(inputs_add_all(&plan->inputs, (const char *const *)job->dependencies.paths,
                                      job->dependencies.count));
    for (Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        save_contents(plan, job);
}

static bool emit_header(const Plan *plan) {
    if (!plan->header) {
        fputs(g2c_header(), stdout);
        return true;
    }
    if (would_overwrite(&plan->inputs, plan->header))
        return complain(OUTPUT_IS_INPUT, plan->header);
    return file_write(plan->header, g2c_header(), strlen(g2c_header())) ||
           complain("cannot write '%s': %s", plan->header, strerror(errno));
}

static bool carry_out(Plan *plan) {
    if (plan->command->translator.options.library && plan->count > 1) {
        if (!run_pending(plan, survey_job))
            return false;
        settle_conflicts(plan);
    }
    bool ok = run_pending(plan, run_job) && plan_split_exports(plan) && run_pending(plan, run_job);
    save_the_rest(plan);
    excuse_included_files(plan);
    ok &= print_results(plan);
    if (plan->command->wants_header && (ok || plan->is_batch))
        ok &= emit_header(plan);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain("cannot write the output: %s", strerror(errno));
    return ok;
}

int main(int argc, char **argv) {
    argv[0] = program_invocation_short_name;
    signal(SIGXFSZ, SIG_IGN); /* a quota then fails a write, which cleans up after itself */
    Command command;
    Plan plan = {0};
    int status = !command_parse(argc, argv, &command) ? EXIT_USAGE
                 : command.project                    ? write_project(&command)
                                                      : plan_make(&command, &plan);
    if (status == EXIT_USAGE)
        fputs("'glsl2cuda --help' lists the options.\n", stderr);
    else if (status == EXIT_SUCCESS && !command.project && !carry_out(&plan))
        status = EXIT_FAILURE;
    plan_free(&plan);
    path_list_free(&command.shared_words);
    translator_options_free(&command.translator);
    return status;
}
