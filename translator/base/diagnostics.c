/* Collects messages. */
#include "translator/base/diagnostics.h"

#include "translator/base/limits.h"

#include <string.h>

enum {
    MAX_MACRO_NOTES = 6,
    MAX_REPEATED_ERRORS = 1000, /* a macro can make the same mistake a million times */
};

Location whole_file(Source *source) {
    return (Location){.source = source, .offset = UINT32_MAX};
}

MessageMark messages_mark(const Context *cx) {
    return (MessageMark){cx->messages.count, cx->error_count};
}

void messages_rewind(Context *cx, MessageMark mark) {
    cx->messages.count = mark.message_count;
    cx->error_count = mark.error_count;
}

static g2c_message make_message(Context *cx, g2c_severity severity, Location at, const char *code,
                                const char *text) {
    g2c_message message = {.severity = severity, .code = code, .text = text, .file = ""};
    if (!at.source)
        return message;
    message.file = at.source->path;
    message.pass = at.source->pass;
    if (at.offset > at.source->size)
        return message;
    message.line = source_line(cx, at.source, at.offset);
    message.column = at.offset - at.source->line_starts.items[message.line - 1] + 1;
    message.source_line = source_line_text(cx, at.source, message.line);
    message.length = (unsigned)strnlen(message.source_line + message.column - 1, at.length);
    return message;
}

static void add_note(Context *cx, Location at, const char *text) {
    if (cx->dropping_notes || !cx->messages.count)
        return;
    g2c_message before = cx->messages.items[cx->messages.count - 1];
    g2c_message note = make_message(cx, G2C_NOTE, at, before.code, text);
    if (!at.source) {
        note.file = before.file;
        note.pass = before.pass;
    }
    PUSH(cx, cx->messages, note);
}

/* Of a long chain, the innermost macros and the one that the author used. */
static void add_macro_notes(Context *cx, const Expansion *expansion) {
    for (unsigned depth = 1; expansion; expansion = expansion->outer, depth++)
        if (expansion->definition.source && (depth < MAX_MACRO_NOTES || !expansion->outer))
            add_note(cx, expansion->definition,
                     format_text(cx, "expanded from macro '%s'", expansion->name->text));
}

static unsigned count_messages(const Context *cx, g2c_severity severity) {
    unsigned count = 0;
    FOR_EACH (message, cx->messages)
        count += message->severity == severity;
    return count;
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && !strcmp(a, b));
}

/* Common is read once for each pass, and a macro may use an argument twice. */
static bool is_repeat(const Context *cx, const g2c_message *message) {
    FOR_EACH (known, cx->messages)
        if (known->line == message->line && known->column == message->column &&
            known->severity == message->severity && same_text(known->text, message->text) &&
            same_text(known->file, message->file) && same_text(known->pass, message->pass))
            return true;
    return false;
}

static _Noreturn void give_up(Context *cx) {
    cx->dropping_notes = false;
    add_note(cx, (Location){0}, "too many errors; stopping here");
    longjmp(cx->abandon, 1);
}

void report_list(Context *cx, g2c_severity severity, Location at, const char *code,
                 const char *format, va_list arguments) {
    if (severity == G2C_WARNING) {
        const g2c_options *options = cx->options;
        if (options->warnings_are_errors && !options->no_warnings) {
            severity = G2C_ERROR;
        } else if (options->no_warnings || count_messages(cx, G2C_WARNING) >= LIMIT_WARNINGS) {
            cx->dropping_notes = true;
            return;
        }
    }
    g2c_message message =
        make_message(cx, severity, at, code, format_text_list(cx, format, arguments));
    cx->dropping_notes = is_repeat(cx, &message);
    if (severity == G2C_ERROR &&
        (++cx->error_count > MAX_REPEATED_ERRORS || count_messages(cx, G2C_ERROR) >= LIMIT_ERRORS))
        give_up(cx);
    if (cx->dropping_notes)
        return;
    PUSH(cx, cx->messages, message);
    add_macro_notes(cx, at.expansion);
}

void report_error(Context *cx, Location at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(cx, G2C_ERROR, at, code, format, arguments);
    va_end(arguments);
}

void report_warning(Context *cx, Location at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(cx, G2C_WARNING, at, code, format, arguments);
    va_end(arguments);
}

void report_remark(Context *cx, Location at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    at.expansion = NULL;
    report_list(cx, G2C_NOTE, at, code, format, arguments);
    va_end(arguments);
}

void report_note(Context *cx, Location at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(cx, at, format_text_list(cx, format, arguments));
    va_end(arguments);
}

void report_fatal(Context *cx, Location at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(cx, G2C_ERROR, at, code, format, arguments);
    va_end(arguments);
    longjmp(cx->abandon, 1);
}
