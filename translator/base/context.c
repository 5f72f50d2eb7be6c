/* The arena, and the names and lists that live in it. */
#include "translator/base/context.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, a poisoned gap follows each allocation. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
enum { GAP = 0 };
#endif

enum { BLOCK_SIZE = 32 << 10, ALIGNMENT = 8, FIRST_NAME_CAPACITY = 2048 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

void context_release(Context *cx) {
    while (cx->blocks) {
        ArenaBlock *block = cx->blocks;
        cx->blocks = block->next;
        free(block);
    }
    cx->free_begin = cx->free_end = NULL;
}

/* There is no memory for a message, so an abandoned translation without errors means this. */
static _Noreturn void run_out_of_memory(Context *cx) {
    longjmp(cx->abandon, 1);
}

static char *add_block(Context *cx, size_t size) {
    ArenaBlock *block = size < PTRDIFF_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        run_out_of_memory(cx);
    block->next = cx->blocks;
    cx->blocks = block;
    return block->bytes;
}

void *allocate(Context *cx, size_t size) {
    if (size > BLOCK_SIZE / 4)
        return add_block(cx, size);
    size_t padded = (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (padded >= (uintptr_t)cx->free_end - (uintptr_t)cx->free_begin) {
        cx->free_begin = add_block(cx, BLOCK_SIZE);
        cx->free_end = cx->free_begin + BLOCK_SIZE;
        ASAN_POISON_MEMORY_REGION(cx->free_begin, BLOCK_SIZE);
    }
    char *bytes = cx->free_begin;
    cx->free_begin += padded;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return bytes;
}

void *reallocate(Context *cx, void *old, size_t size) {
    if (!old)
        old = add_block(cx, 0);
    ArenaBlock **link = &cx->blocks;
    while ((*link)->bytes != old)
        link = &(*link)->next;
    ArenaBlock *block = realloc(*link, sizeof *block + size);
    if (!block)
        run_out_of_memory(cx);
    *link = block;
    return block->bytes;
}

char *copy_text(Context *cx, const char *text, size_t length) {
    char *copy = allocate(cx, length + 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *format_text_list(Context *cx, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0)
        run_out_of_memory(cx);
    if ((size_t)length < sizeof small)
        return copy_text(cx, small, (size_t)length);
    char *text = allocate(cx, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *format_text(Context *cx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(cx, format, arguments);
    va_end(arguments);
    return text;
}

void *list_grow(Context *cx, void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2)
        run_out_of_memory(cx);
    uint32_t grown = *capacity ? *capacity * 2 : item_size > 2 * sizeof(void *) ? 1 : 4;
    void *moved = allocate(cx, grown * item_size);
    if (*capacity)
        memcpy(moved, items, *capacity * item_size);
    *capacity = grown;
    return moved;
}

static void grow_names(Context *cx) {
    uint32_t capacity = cx->name_capacity ? cx->name_capacity * 2 : FIRST_NAME_CAPACITY;
    Name **names = NEW_ARRAY(cx, Name *, capacity);
    for (uint32_t i = 0; i < cx->name_capacity; i++) {
        if (!cx->names[i])
            continue;
        uint32_t slot = cx->names[i]->hash & (capacity - 1);
        while (names[slot])
            slot = (slot + 1) & (capacity - 1);
        names[slot] = cx->names[i];
    }
    cx->names = names;
    cx->name_capacity = capacity;
}

/* FNV-1a, with the high bits folded into the low ones that pick the slot. */
static uint32_t hash_text(const char *text, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash ^ hash >> 15;
}

static bool is_spelt(const Name *name, const char *text, size_t length) {
    return name->length == length && memcmp(name->text, text, length) == 0;
}

Name *intern(Context *cx, const char *text, size_t length) {
    if (cx->name_count >= cx->name_capacity / 2)
        grow_names(cx);
    uint32_t hash = hash_text(text, length), mask = cx->name_capacity - 1, slot = hash & mask;
    for (; cx->names[slot]; slot = (slot + 1) & mask)
        if (cx->names[slot]->hash == hash && is_spelt(cx->names[slot], text, length))
            return cx->names[slot];
    Name *name = allocate(cx, sizeof *name + length + 1);
    name->text = memcpy(name + 1, text, length);
    name->length = (uint32_t)length;
    name->hash = hash;
    name->id = cx->name_count++;
    cx->names[slot] = name;
    return name;
}

Name *intern_text(Context *cx, const char *text) {
    return intern(cx, text, strlen(text));
}
