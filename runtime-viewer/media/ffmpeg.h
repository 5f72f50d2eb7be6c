/* Starts ffmpeg and ffprobe as child processes. */
#ifndef G2C_RUN_MEDIA_FFMPEG_H
#define G2C_RUN_MEDIA_FFMPEG_H

#include "runtime-viewer/base/process.h"

#include <limits.h>
#include <stdio.h>

/* A command line. Zeroed, it is empty; it may not move once it has words. */
typedef struct Words {
    const char *list[128];
    size_t count;
    char text[2 * PATH_MAX + 2048]; /* of the formatted words */
    size_t text_size;
    bool overflowed;
} Words;

/* The words must outlive the command line. */
#define WORDS_ADD(words, ...) words_add_list(words, (const char *const[]){__VA_ARGS__, NULL})
void words_add_list(Words *words, const char *const *list);

/* Adds an option, unless that is NULL, and a value that is formatted. */
void words_option(Words *words, const char *option, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds a file as an input, which cannot lead to other files or to the network. */
void words_input(Words *words, const char *path);

/* As process_start(). */
bool ffmpeg_start(Process *process, const Words *words, int input, int output, Error *error);

/* The same with a pipe from its standard output, or else to its standard input. `other` is the
 * other of the two streams. */
FILE *ffmpeg_open(Process *process, const Words *words, bool reading, int other, Error *error);

/* Ends the input of one that writes `path`, and waits for it. Fails if any of the input was lost.
 */
bool ffmpeg_close(Process *process, FILE *stream, const char *path, Error *error);

/* Runs it, and returns all that it writes and a NUL, for free(). If it fails, the error is
 * G2C_BAD_INPUT and holds what it said. */
char *ffmpeg_collect(const Words *words, int input, size_t *size, Error *error);

/* Puts the file's name before what ffmpeg said of it. Other kinds of error stay as they are. */
bool fail_undecodable(const char *path, Error *error);

/* Decodes a whole file's sound into interleaved floats for free(). `*count` is per channel. */
float *music_decode(const char *path, unsigned rate, unsigned channels, size_t *count,
                    Error *error);

#endif
