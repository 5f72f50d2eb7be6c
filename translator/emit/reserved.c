/* The names that the emitted code cannot use. */
#include "translator/emit/printer.h"
#include "translator/emit/reserved_words.h"

#include <string.h>

static bool is_listed(const char *list, const char *word, size_t length) {
    char spaced[32] = " ";
    if (length + 3 > sizeof spaced)
        return false;
    memcpy(spaced + 1, word, length);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_upper_case(char c) {
    return c >= 'A' && c <= 'Z';
}

bool is_reserved(const char *name) {
    size_t length = strlen(name);
    if (name[0] == '_')
        return name[1] == '_' || is_upper_case(name[1]);

    if (length < 4)
        return length > 1 && is_listed(short_words, name, length);
    for (size_t i = 0; i < COUNT_OF(macro_prefixes); i++)
        if (name[0] == macro_prefixes[i][0] && starts_with(name, macro_prefixes[i]))
            return true;
    return is_listed(is_upper_case(name[0]) ? upper_case_words : lower_case_words, name, length);
}

bool is_taken_globally(const char *name) {
    static const char glsl_keywords[] =
        " bool break const continue do else false float for if int return struct true void while ";
    size_t length = strlen(name);
    if (is_reserved(name) || is_listed(glsl_keywords, name, length) ||
        is_listed(global_words, name, length))
        return true;
    for (size_t i = 0; i < COUNT_OF(global_suffixes); i++) {
        size_t suffix = strlen(global_suffixes[i]);
        if (length > suffix && strcmp(name + length - suffix, global_suffixes[i]) == 0 &&
            is_listed(global_words, name, length - suffix))
            return true;
    }
    return starts_with(name, "make_") || starts_with(name, "pthread_") ||
           starts_with(name, "Glsl") || (length > 2 && strcmp(name + length - 2, "_t") == 0);
}
