/* The numbers in a spreadsheet's cell. */
#include "runtime-viewer/app/cell.h"

#include "support/cli/messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

/* As in 1,234, whose mark may only group thousands. */
static bool may_group(const char *word, char mark) {
    word += *word == '-' || *word == '+';
    size_t whole = strspn(word, digits);
    return whole >= 1 && whole <= 3 && *word != '0' && word[whole] == mark &&
           strspn(word + whole + 1, digits) == 3 && !word[whole + 4];
}

/* Spells a number as C does, and returns whether its decimal mark was a comma. With both marks,
 * as in 1,234.5, the first groups thousands. */
static bool respell(const char *word, char *plain) {
    static const char minus[] = "\u2212";
    if (strncmp(word, minus, strlen(minus)) == 0) {
        word += strlen(minus);
        *plain++ = '-';
    }
    const char *mark = strpbrk(word, ",.");
    bool groups = mark && strchr(mark, *mark == ',' ? '.' : ','), comma = false;
    for (const char *at = word; *at; at++) {
        if (groups && *at == *mark && strspn(at + 1, digits) == 3 && at[4] && strchr(",.", at[4]))
            continue;
        comma |= *at == ',';
        *plain++ = *at == ',' ? '.' : *at;
    }
    *plain = '\0';
    return comma;
}

static bool read_number(const char *word, Notation *notation, double *value, Error *error) {
    if (strcasecmp(word, "true") == 0 || strcasecmp(word, "false") == 0) {
        *value = strcasecmp(word, "true") == 0;
        return true;
    }
    if (notation->decimal_commas ? may_group(word, '.')
                                 : !notation->semicolons && may_group(word, ','))
        return fail(
            error, G2C_BAD_INPUT,
            "'%s' may be a fraction or thousands; write it with a fourth decimal, or without the mark",
            word);
    char *plain = or_exit(strdup(word)), *end = NULL;
    bool comma = respell(word, plain);
    *value = strtod(plain, &end);
    bool percent = strcmp(end + strspn(end, " "), "%") == 0;
    bool whole = end > plain && (!*end || percent);
    free(plain);
    if (!whole || !isfinite(*value))
        return fail(error, G2C_BAD_INPUT, "'%s' is not a number", word);
    *value /= percent ? 100 : 1;
    notation->decimal_commas |= comma;
    return true;
}

/* Commas part a list unless something else does. */
static const char *separators_of(const char *text) {
    if (strchr(text, ';'))
        return "; ";
    return strchr(text, ' ') && !strstr(text, ", ") ? " " : ", ";
}

static size_t read_list(char *text, Notation *notation, double *values, Error *error) {
    size_t length = strlen(text), count = 0;
    const char *mark = strpbrk(text, ",.; ([");
    if ((notation->semicolons || notation->decimal_commas) && mark && *mark == ',' &&
        !strpbrk(mark + 1, ",.; "))
        return fail(error, G2C_BAD_INPUT,
                    "'%s' may be one number or two; give each component, with spaces between",
                    text);
    if (length > 2 && strchr("([", *text) && strchr(")]", text[length - 1])) {
        text[length - 1] = '\0';
        text += 1 + strspn(text + 1, " ");
    }
    if (strstr(text, ",,"))
        return fail(error, G2C_BAD_INPUT, "'%s' lacks a number", text);
    const char *separators = separators_of(text);
    char *rest = NULL;
    for (char *word = strtok_r(text, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        if (!read_number(word, notation, &values[count++], error))
            return 0;
    return count ? count : fail(error, G2C_BAD_INPUT, "it has no number");
}

size_t cell_numbers(const char *text, bool list, Notation *notation, double *values, Error *error) {
    if (!*text)
        return fail(error, G2C_BAD_INPUT, "the cell is empty");
    char *copy = or_exit(strdup(text));
    size_t count = list ? read_list(copy, notation, values, error)
                        : read_number(copy, notation, values, error);
    free(copy);
    return count;
}
