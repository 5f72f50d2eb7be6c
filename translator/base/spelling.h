/* Finds the word that the author probably meant. */
#ifndef G2C_BASE_SPELLING_H
#define G2C_BASE_SPELLING_H

/* Starts as {.written = word}. */
typedef struct Spelling {
    const char *written;
    const char *nearest; /* NULL while no candidate is near enough */
    unsigned cost;
} Spelling;

/* The result does not depend on the order of the candidates. */
void spelling_consider(Spelling *spelling, const char *candidate);

#endif
