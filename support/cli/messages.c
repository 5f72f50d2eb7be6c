/* What a program says on standard error. */
#include "support/cli/messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *severity, const char *format, va_list arguments) {
    fprintf(stderr, "%s: %s: ", program_invocation_short_name, severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("error", format, arguments);
    va_end(arguments);
    return false;
}

int report_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("error", format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("note", format, arguments);
    va_end(arguments);
}

void require_memory(bool had) {
    if (!had) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
}

void *or_exit(void *memory) {
    require_memory(memory != NULL);
    return memory;
}
