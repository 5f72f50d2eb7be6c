/* What one translation owns: its memory, its names and its messages. */
#ifndef G2C_BASE_CONTEXT_H
#define G2C_BASE_CONTEXT_H

#include "translator/glsl2cuda.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A growing array in the context's memory. Zeroed, it is empty. */
#define LIST(T)                                                                                    \
    struct {                                                                                       \
        T *items;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

/* An interned word: equal text, equal pointer. */
typedef struct Name {
    const char *text;
    uint32_t length, hash;
    uint32_t id;
} Name;

typedef struct Context {
    const g2c_options *options;
    struct ArenaBlock *blocks;
    char *free_begin, *free_end;
    Name **names; /* open addressing */
    uint32_t name_count, name_capacity;
    uint32_t macro_count, symbol_count, expr_count; /* like `name_count`, these give out the ids */
    struct Table *keywords;                         /* by name */
    LIST(g2c_message) messages;
    unsigned error_count; /* with the repeats that `messages` leaves out */
    bool dropping_notes;  /* the last message was left out, and so are its notes */
    LIST(const char *) dependencies;
    uint64_t constant_values, global_uses; /* check/ and lower/: towards their limits */
    jmp_buf abandon; /* where a fatal error or a lack of memory ends the translation */
} Context;

static inline bool makes_port(const g2c_options *options) {
    return options->level != G2C_LEVEL_FAST || options->library;
}

/* Whether other files may be in the same namespace. */
static inline bool shares_namespace(const Context *cx) {
    return cx->options->library && cx->options->name_space;
}

/* Frees everything that was allocated from the context. */
void context_release(Context *cx);

/* Zeroed memory that lives as long as the context. Never returns NULL. */
void *allocate(Context *cx, size_t size);
#define NEW(cx, T) ((T *)allocate((cx), sizeof(T)))
#define NEW_ARRAY(cx, T, count) ((T *)allocate((cx), sizeof(T) * (count)))

/* For a block with one owner, which began as NULL: frees the old bytes, and does not zero the new.
 */
void *reallocate(Context *cx, void *old, size_t size);

char *copy_text(Context *cx, const char *text, size_t length);
char *format_text(Context *cx, const char *format, ...) PRINTF_LIKE(2, 3);

char *format_text_list(Context *cx, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

Name *intern(Context *cx, const char *text, size_t length);
Name *intern_text(Context *cx, const char *text);

/* Returns the items with room for at least one more. */
void *list_grow(Context *cx, void *items, uint32_t *capacity, size_t item_size);

/* The value must not itself push to the list. */
#define PUSH(cx, list, ...)                                                                        \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items = list_grow((cx), (list).items, &(list).capacity, sizeof *(list).items);  \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

/* `item` points to each element in turn. The list must not grow meanwhile. */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list).items) *(item) = (list).items;                                         \
         (list).count && (item) != (list).items + (list).count; (item)++)

#endif
