/* Reads the values of command-line options. */
#include "support/cli/options.h"

#include "support/cli/messages.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool parse_number(const char *option, const char *text, double least, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    if (end == text || *end || !isfinite(*number))
        return complain("%s takes a number, not '%s'", option, text);
    return *number >= least || complain("%s takes at least %g, not '%s'", option, least, text);
}

bool parse_whole(const char *option, const char *text, int least, unsigned *whole) {
    double number = 0;
    if (!parse_number(option, text, least, &number))
        return false;
    if (number != floor(number) || number > INT_MAX)
        return complain("%s takes a whole number up to %d, not '%s'", option, INT_MAX, text);
    *whole = (unsigned)number;
    return true;
}

bool parse_count(const char *option, const char *text, size_t largest, size_t *count) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (*end || value < 1 || (size_t)value > largest)
        return complain("%s takes a whole number from 1 to %zu, not '%s'", option, largest, text);
    *count = (size_t)value;
    return true;
}

bool parse_either(const char *option, const char *text, const char *no, const char *yes,
                  bool *choice) {
    *choice = strcmp(text, yes) == 0;
    return *choice || strcmp(text, no) == 0 ||
           complain("%s takes %s or %s, not '%s'", option, no, yes, text);
}
