/* Lines and their indentation. */
#include "translator/emit/printer.h"

#include <string.h>

/* How much of a line is given up to break it one level further out. */
enum { COLUMNS_PER_NESTING = 22 };

size_t column(const Printer *p) {
    return p->out.size - p->line_start;
}

static void new_line(Printer *p) {
    buffer_put_char(&p->out, '\n');
    p->line_start = p->out.size;
    p->line_number++;
}

static void put_blank_line(Printer *p) {
    if (p->blank_line && p->out.size > 1 && !strchr("{\n", p->out.bytes[p->out.size - 2]))
        new_line(p);
    p->blank_line = false;
}

static void put_indentation(Printer *p, unsigned levels) {
    static const char spaces[] = "                                                                ";
    size_t width = (size_t)levels * INDENT_WIDTH;
    buffer_append(&p->out, spaces, width < sizeof spaces ? width : sizeof spaces - 1);
}

void start_line(Printer *p, const char *text) {
    put_blank_line(p);
    put_indentation(p, p->indent + p->continued);
    buffer_put(&p->out, text + (*text == ' '));
}

void put_format(Printer *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(p, format_text_list(p->cx, format, arguments));
    va_end(arguments);
}

void allow_break(Printer *p) {
    if (!at_line_start(p))
        PUSH(p->cx, p->breaks, (Break){p->out.size, p->nesting * COLUMNS_PER_NESTING});
}

static void close_line(Printer *p) {
    while (p->out.size > p->line_start && p->out.bytes[p->out.size - 1] == ' ')
        p->out.size--;
    new_line(p);
}

/* The cheapest of the breaks from `next` on that fit before `margin`, or else the first. */
static const Break *best_break(const Printer *p, const Break *next, size_t margin) {
    const Break *best = next, *end = p->breaks.items + p->breaks.count;
    for (; next < end && next->offset <= margin + 1; next++)
        if (next->cost + best->offset <= best->cost + next->offset)
            best = next;
    return best;
}

void wrap_line(Printer *p) {
    if (p->breaks.count && column(p) > LINE_WIDTH) {
        size_t start = p->line_start, done = start, end = p->out.size;
        const char *text = copy_text(p->cx, p->out.bytes + start, end - start);
        const Break *next = p->breaks.items, *last = next + p->breaks.count;
        p->out.size = start;
        while (next < last && column(p) + end - done > LINE_WIDTH) {
            next = best_break(p, next, done + LINE_WIDTH - column(p));
            buffer_append(&p->out, text + (done - start), next->offset - done);
            done = next++->offset;
            close_line(p);
            put_indentation(p, p->indent + 1);
        }
        buffer_append(&p->out, text + (done - start), end - done);
    }
    p->breaks.count = 0;
}

void end_line(Printer *p) {
    wrap_line(p);
    if (!at_line_start(p))
        close_line(p);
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
