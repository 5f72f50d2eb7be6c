/* Lines and their indentation. */
#include "translator/emit/printer.h"

#include <string.h>

bool at_line_start(const Printer *p) {
    return p->out.size == p->line_start;
}

size_t column(const Printer *p) {
    return p->out.size - p->line_start;
}

static void new_line(Printer *p) {
    buffer_put_char(&p->out, '\n');
    p->line_start = p->out.size;
    p->line_number++;
}

static void put_blank_line(Printer *p) {
    const char *end = p->out.bytes + p->out.size;
    if (p->blank_line && p->out.size > 1 && end[-2] != '{' && end[-2] != '\n')
        new_line(p);
    p->blank_line = false;
}

void put(Printer *p, const char *text) {
    static const char spaces[] = "                                                                ";
    if (at_line_start(p)) {
        put_blank_line(p);
        size_t width = (size_t)(p->indent + p->continued) * INDENT_WIDTH;
        buffer_append(&p->out, spaces, width < sizeof spaces ? width : sizeof spaces - 1);
        text += *text == ' ';
    }
    buffer_put(&p->out, text);
}

void put_format(Printer *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(p, format_text_list(p->cx, format, arguments));
    va_end(arguments);
}

void end_line(Printer *p) {
    if (at_line_start(p))
        return;
    while (p->out.size > p->line_start && p->out.bytes[p->out.size - 1] == ' ')
        p->out.size--;
    new_line(p);
}

void put_line(Printer *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(p, format_text_list(p->cx, format, arguments));
    va_end(arguments);
    end_line(p);
}

void mark_line(Printer *p, const Token *token) {
    if (!p->cx->options->line_directives || !token || !at_line_start(p))
        return;
    Source *source = token->at.source;
    if (!source || source->from_host)
        return;
    put_blank_line(p);
    const char *file =
        source->pass ? format_text(p->cx, "%s (%s)", source->path, source->pass) : source->path;
    unsigned line = source_line(p->cx, source, token->at.offset);
    if (p->line_file && strcmp(p->line_file, file) == 0 && p->line_number == line)
        return;
    buffer_printf(&p->out, "#line %u \"", line);
    for (const unsigned char *c = (const unsigned char *)file; *c; c++)
        buffer_printf(&p->out, *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
    buffer_put_char(&p->out, '"');
    new_line(p);
    p->line_file = file;
    p->line_number = line;
}
