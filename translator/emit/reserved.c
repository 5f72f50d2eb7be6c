/* The names that the emitted code cannot use. */
#include "translator/emit/printer.h"

#include <stdlib.h>
#include <string.h>

/* Arrays, so that loading a program relocates nothing. */
typedef char Word[48];

static const Word keywords[] = {
#include "translator/emit/keywords.def"
};

static const Word macro_names[] = {
#include "translator/emit/macro_names.def"
};

static const Word global_names[] = {
#include "translator/emit/global_names.def"
};

static int compare_words(const void *name, const void *word) {
    int order = *(const char *)name - *(const char *)word;
    return order ? order : strcmp(name, word);
}

#define IS_LISTED(name, list)                                                                      \
    (bsearch(name, list, COUNT_OF(list), sizeof(Word), compare_words) != NULL)

bool is_reserved(const char *name) {
    /* Each version adds to these. */
    static const char families[][8] = {"cuda", "CUDA", "CU_", "GLSL_"};
    if (name[0] == '_')
        return name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z');
    if (!name[0] || !name[1])
        return false;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (name[0] == families[i][0] && strncmp(name, families[i], strlen(families[i])) == 0)
            return true;
    return IS_LISTED(name, keywords) || IS_LISTED(name, macro_names);
}

bool is_taken_globally(const char *name) {
    size_t length = strlen(name);
    /* POSIX keeps every name that ends in _t. */
    return is_reserved(name) || IS_LISTED(name, global_names) ||
           (length > 2 && strcmp(name + length - 2, "_t") == 0);
}
