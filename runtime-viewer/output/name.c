/* An output's name, with places for a frame's number and an input's name. */
#include "runtime-viewer/output/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH_DIGITS = 3 };

/* A place or %%, with its last letter; or one character, with none. */
typedef struct Piece {
    size_t length;
    char letter;
} Piece;

static Piece piece_at(const char *at) {
    if (*at != '%')
        return (Piece){1, 0};
    size_t digits = strspn(at + 1, "0123456789");
    char letter = at[1 + digits];
    bool place =
        letter == 'd' ? digits <= MAX_WIDTH_DIGITS : !digits && (letter == 's' || letter == '%');
    return place ? (Piece){digits + 2, letter} : (Piece){1, 0};
}

bool name_has_place(const char *pattern, char letter) {
    while (*pattern && piece_at(pattern).letter != letter)
        pattern += piece_at(pattern).length;
    return *pattern;
}

char *name_fill(const char *pattern, const unsigned *number, const char *stem, Error *error) {
    char *path = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&path, &size);
    for (Piece piece; stream && *pattern; pattern += piece.length) {
        piece = piece_at(pattern);
        if (piece.letter == 'd' && number)
            fprintf(stream, "%0*u", (int)strtol(pattern + 1, NULL, 10), *number);
        else if (piece.letter == 's' && stem)
            fputs(stem, stream);
        else
            fwrite(pattern, 1, piece.letter == '%' ? 1 : piece.length, stream);
    }
    if (stream && fclose(stream) == 0)
        return path;
    free(path);
    fail_out_of_memory(error);
    return NULL;
}
