/* Edit distance, in which a change of case costs half as much as any other slip. */
#include "translator/base/spelling.h"

#include <string.h>
#include <strings.h>

enum { MAX_LENGTH = 63, CASE_COST = 1, EDIT_COST = 2 };

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static unsigned replacement_cost(const char *a, const char *b) {
    if (*a == *b)
        return 0;
    return strncasecmp(a, b, 1) == 0 ? CASE_COST : EDIT_COST;
}

static unsigned edit_cost(const char *a, unsigned a_length, const char *b, unsigned b_length) {
    unsigned cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (unsigned i = 0; i <= a_length; i++) {
        for (unsigned j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = (i + j) * EDIT_COST;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST,
                               cost[i - 1][j - 1] + replacement_cost(&a[i - 1], &b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + EDIT_COST);
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(Spelling *spelling, const char *candidate) {
    unsigned length = (unsigned)strnlen(spelling->written, MAX_LENGTH + 1);
    unsigned other_length = (unsigned)strnlen(candidate, MAX_LENGTH + 1);
    unsigned edits = length / 3;
    if (length > MAX_LENGTH || other_length > MAX_LENGTH || other_length > length + edits ||
        other_length + edits < length)
        return;
    unsigned cost = strcasecmp(spelling->written, candidate) == 0
                        ? CASE_COST
                        : edit_cost(spelling->written, length, candidate, other_length);
    if (cost > edits * EDIT_COST + CASE_COST || strcmp(spelling->written, candidate) == 0)
        return;
    if (!spelling->nearest || cost < spelling->cost ||
        (cost == spelling->cost && strcmp(candidate, spelling->nearest) < 0)) {
        spelling->nearest = candidate;
        spelling->cost = cost;
    }
}
