/* What a program says on standard error. Libraries say nothing. */
#ifndef G2C_SUPPORT_CLI_MESSAGES_H
#define G2C_SUPPORT_CLI_MESSAGES_H

#include <stdbool.h>

/* EXIT_FAILURE is for bad input. */
enum { EXIT_USAGE = 2 };

/* These print "PROGRAM: error: ..." and a line end, and return false or EXIT_USAGE. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
int report_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));

void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These end the program if an allocation has failed. */
void require_memory(bool had);
void *or_exit(void *memory);

#endif
