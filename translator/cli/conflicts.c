/* A definition as its own file gives it keeps its name; of several, the one that most files hold,
 * and then that of the shortest path. */
#include "translator/cli/conflicts.h"

#include <stdlib.h>
#include <string.h>

typedef struct Claim {
    g2c_definition definition;
    const Job *job;
    size_t files; /* that hold the same definition */
} Claim;

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_signature(const Claim *a, const Claim *b) {
    int order = strcmp(a->job->name_space, b->job->name_space);
    return order ? order : compare(a->definition.signature, b->definition.signature);
}

static int by_path(const Claim *a, const Claim *b) {
    int order = compare(strlen(a->job->input), strlen(b->job->input));
    return order ? order : strcmp(a->job->input, b->job->input);
}

static int by_identity(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    int order = by_signature(a, b);
    order = order ? order : compare(a->definition.identity, b->definition.identity);
    return order ? order : by_path(a, b);
}

static int by_rank(const void *left, const void *right) {
    const Claim *a = left, *b = right;
    int order = by_signature(a, b);
    order = order ? order : compare(b->definition.own, a->definition.own);
    order = order ? order : compare(b->files, a->files);
    return order ? order : by_path(a, b);
}

/* Leaves one claim for each definition, and returns how many. */
static size_t merge_claims(Claim *claims, size_t count) {
    size_t kept = 0;
    qsort(claims, count, sizeof *claims, by_identity);
    for (size_t i = 0; i < count; i++) {
        if (!kept || by_signature(&claims[kept - 1], &claims[i]) ||
            claims[kept - 1].definition.identity != claims[i].definition.identity)
            claims[kept++] = claims[i];
        claims[kept - 1].files++;
        claims[kept - 1].definition.own |= claims[i].definition.own;
    }
    return kept;
}

void settle_conflicts(Plan *plan) {
    size_t count = 0;
    for (size_t i = 0; i < plan->count; i++)
        count += plan->jobs[i].definition_count;
    Claim *claims = or_exit(calloc(count + 1, sizeof *claims)), *next = claims;
    for (const Job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        for (size_t i = 0; i < job->definition_count; i++)
            *next++ = (Claim){.definition = job->definitions[i], .job = job};
    count = merge_claims(claims, count);
    qsort(claims, count, sizeof *claims, by_rank);

    plan->set_apart = or_exit(calloc(count + 1, sizeof *plan->set_apart));
    for (size_t i = 1; i < count; i++)
        if (by_signature(&claims[i - 1], &claims[i]) == 0)
            plan->set_apart[plan->set_apart_count++] = claims[i].definition.identity;
    free(claims);
}
