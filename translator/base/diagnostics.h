/* Collects messages. A place inside a macro adds a note for each macro it came through. */
#ifndef G2C_BASE_DIAGNOSTICS_H
#define G2C_BASE_DIAGNOSTICS_H

#include "translator/base/source.h"

void report_list(Context *cx, g2c_severity severity, Location at, const char *code,
                 const char *format, va_list arguments) PRINTF_LIKE(5, 0);

void report_error(Context *cx, Location at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void report_warning(Context *cx, Location at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A note that stands by itself. */
void report_remark(Context *cx, Location at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Adds to the message before it. With no source in `at`, it takes that message's file. */
void report_note(Context *cx, Location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports an error and abandons the translation. */
_Noreturn void report_fatal(Context *cx, Location at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* For a message about a whole file. */
Location whole_file(Source *source);

/* Lets a trial run take back what it reported. */
typedef struct MessageMark {
    uint32_t message_count;
    unsigned error_count;
} MessageMark;

MessageMark messages_mark(const Context *cx);
void messages_rewind(Context *cx, MessageMark mark);

#endif
