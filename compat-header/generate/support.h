/* Memory and text for the generator, which runs once and leaves the freeing to the system. */
#ifndef G2C_GENERATE_SUPPORT_H
#define G2C_GENERATE_SUPPORT_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
#define APPEND(vector, ...)                                                                        \
    ((vector).items = grow((vector).items, (vector).count, sizeof *(vector).items),                \
     (vector).items[(vector).count] = (__VA_ARGS__), (vector).count++)

typedef VECTOR(const char *) Strings;

/* Makes room for one more item. */
void *grow(void *items, size_t count, size_t item_size);

_Noreturn void fail(const char *message, ...) __attribute__((format(printf, 1, 2)));
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* The parts between separators, empty ones too, without their outer spaces. */
Strings split(const char *text, char separator);

static inline bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* How many letters, digits and underscores the text starts with. */
size_t word_length(const char *text);

#endif
