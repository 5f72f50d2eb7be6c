/* Carries the author's comments, blank lines, #define lines and skipped groups over. A cursor
 * follows the tokens as their code is printed. Whatever bytes a comment holds, it stays a comment.
 */
#include "translator/base/utf8.h"
#include "translator/emit/printer.h"

#include <string.h>

/* Bytes that are not UTF-8 are taken for Latin-1. A space parts a trigraph, which CUDA warns of. */
static void put_text(Printer *p, const char *text, size_t length) {
    size_t start = 0, at = 0;
    while (at < length) {
        unsigned char byte = (unsigned char)text[at];
        if (byte == '?' && at && at + 1 < length && text[at - 1] == '?' &&
            strchr("=/'()!<>-", text[at + 1])) {
            buffer_append(&p->out, text + start, at - start);
            buffer_put_char(&p->out, ' ');
            start = at;
        }
        Character c =
            byte >= ' ' && byte < 0x7F ? (Character){byte, 1, true} : utf8_decode(text + at);
        if (c.code == byte && c.valid && (byte == '\t' || (byte >= ' ' && byte < 0x7F))) {
            at++;
            continue;
        }
        if (!utf8_is_printable(c)) {
            buffer_append(&p->out, text + start, at - start);
            if (!c.valid && byte > 0xA0)
                buffer_printf(&p->out, "%c%c", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
            else
                buffer_put_char(&p->out, ' ');
            start = at + c.size;
        }
        at += c.size;
    }
    buffer_append(&p->out, text + start, length > start ? length - start : 0);
}

static size_t line_length(const char *text, size_t length) {
    size_t end = 0;
    while (end < length && text[end] != '\n' && text[end] != '\r')
        end++;
    return end;
}

/* With its line end, which may be two bytes. */
static size_t whole_line_length(const char *text, size_t length) {
    size_t end = line_length(text, length);
    if (end + 1 < length && text[end] == '\r' && text[end + 1] == '\n')
        end++;
    return end < length ? end + 1 : end;
}

/* C++ would join the next line to one that ends in a backslash, even before spaces. */
static void end_comment_line(Printer *p) {
    Buffer *out = &p->out;
    while (out->size > p->line_start && strchr(" \t", out->bytes[out->size - 1]))
        out->size--;
    if (out->bytes[out->size - 1] == '\\')
        buffer_put(out, " //");
    end_line(p);
}

static void print_lines(Printer *p, const char *first_marker, const char *text, size_t length) {
    const char *marker = first_marker;
    do {
        put(p, marker);
        put_text(p, text, line_length(text, length));
        end_comment_line(p);
        size_t used = whole_line_length(text, length);
        text += used;
        length -= used;
        marker = "// ";
    } while (length);
}

void print_as_comment(Printer *p, const char *text, size_t length) {
    print_lines(p, "// ", text, length);
}

bool fits_block_comment(const char *text, size_t length) {
    return !memchr(text, '\\', length) && !memmem(text, length, "/*", 2) &&
           !memmem(text, length, "*/", 2) && !(length && text[length - 1] == '/');
}

static void print_block_comment(Printer *p, const char *text, size_t length) {
    put(p, "/*");
    for (;;) {
        put_text(p, text, line_length(text, length));
        if (line_length(text, length) == length)
            break;
        size_t used = whole_line_length(text, length);
        text += used;
        length -= used;
        buffer_put_char(&p->out, '\n');
        p->line_number++;
    }
    buffer_put(&p->out, "*/");
}

/* Each line loses as much indentation as the first directive has. */
static void print_skipped(Printer *p, Location at) {
    const char *text = at.source->text + at.offset, *end = text + at.length;
    size_t margin = 0;
    while (margin < at.offset && strchr(" \t", text[-1 - (ptrdiff_t)margin]))
        margin++;
    for (; text < end; text += whole_line_length(text, (size_t)(end - text))) {
        for (size_t i = 0; i < margin && text < end && strchr(" \t", *text); i++)
            text++;
        print_as_comment(p, text, line_length(text, (size_t)(end - text)));
    }
}

static void print_trivia(Printer *p, const Trivia *trivia) {
    const char *text = trivia->at.source->text + trivia->at.offset;
    size_t length = trivia->at.length;
    wrap_line(p);
    if (trivia->starts_line && is_at_top_level(p) && p->shares)
        begin_part(p, trivia->at, "");
    else if (trivia->starts_line)
        end_line(p);
    p->blank_line |= trivia->after_blank_line && at_line_start(p) && !p->continued;
    if (!at_line_start(p) && p->out.bytes[p->out.size - 1] != ' ')
        put(p, " ");
    if (trivia->kind == TRIVIA_DEFINE) {
        print_define(p, trivia);
    } else if (trivia->kind == TRIVIA_CONDITIONAL) {
        print_skipped(p, trivia->at);
    } else if (length < 2 || (trivia->kind == TRIVIA_BLOCK_COMMENT && length < 4)) {
        return;
    } else if (trivia->kind == TRIVIA_LINE_COMMENT) {
        print_lines(p, "//", text + 2, length - 2);
    } else if (fits_block_comment(text + 2, length - 4)) {
        print_block_comment(p, text + 2, length - 4);
    } else {
        print_lines(p, "//", text + 2, length - 4);
    }
}

void finish_trivia_line(Printer *p) {
    while (p->cursor.trivia && !p->cursor.trivia->starts_line) {
        const Trivia *trivia = p->cursor.trivia;
        p->cursor.trivia = trivia->next;
        print_trivia(p, trivia);
    }
}

static bool is_ahead(const Printer *p, const Token *token) {
    return token && p->cursor.token && (uintptr_t)token >= (uintptr_t)p->cursor.token &&
           (uintptr_t)token <= (uintptr_t)p->cursor.end;
}

static void move_to(Printer *p, const Token *token) {
    p->cursor.token = token;
    p->cursor.trivia = token <= p->cursor.end ? token->trivia : NULL;
}

/* Prints up to the token's piece `stop`, or all of them. */
static void print_until(Printer *p, const Token *token, const Trivia *stop) {
    for (;;) {
        while (p->cursor.trivia && p->cursor.trivia != stop) {
            const Trivia *trivia = p->cursor.trivia;
            p->cursor.trivia = trivia->next;
            print_trivia(p, trivia);
        }
        if (p->cursor.token == token)
            return;
        move_to(p, p->cursor.token + 1);
    }
}

bool print_comments(Printer *p, const Token *token) {
    if (!is_ahead(p, token))
        return false;
    size_t before = p->out.size;
    print_until(p, token, NULL);
    move_to(p, token + 1);
    if (!p->continued) {
        if (p->out.size > before)
            end_line(p);
        p->blank_line |= token->after_blank_line && at_line_start(p);
    } else if (p->out.size > before && !at_line_start(p)) {
        put(p, " ");
    }
    return true;
}

void follow_author(Printer *p, const Token *token) {
    if (print_comments(p, token) && token->starts_line)
        end_line(p);
}

void break_at(Printer *p, const Token *token) {
    follow_author(p, token);
    allow_break(p);
}

/* The first of the comments that stand directly above the token. */
static const Trivia *first_attached(const Token *token) {
    const Trivia *first = NULL;
    for (const Trivia *each = token->trivia; each; each = each->next)
        if (!is_comment(each))
            first = NULL;
        else if (each->starts_line && (!first || each->after_blank_line))
            first = each;
    return token->after_blank_line ? NULL : first;
}

/* The first piece that is not on the line of the token before. */
static const Trivia *first_on_later_line(const Token *token) {
    const Trivia *each = token->trivia;
    while (each && !each->starts_line)
        each = each->next;
    return each;
}

void print_loose_comments(Printer *p, const Token *token) {
    if (is_ahead(p, token))
        print_until(p, token, first_attached(token));
    end_line(p);
}

void finish_line(Printer *p, const Token *last) {
    if (last && is_ahead(p, last + 1) &&
        (p->cursor.token <= last || p->cursor.trivia == last[1].trivia))
        print_until(p, last + 1, first_on_later_line(last + 1));
    p->continued = false;
    end_line(p);
}

void seek_unit(Printer *p, const Unit *unit) {
    p->cursor = (Cursor){0};
    if (unit) {
        p->cursor.end = unit->span.last;
        move_to(p, unit->span.first);
    }
}

void seek_decl(Printer *p, const Decl *decl) {
    seek_unit(p, p->shader->pass->unit);
    if (!decl || !is_ahead(p, decl->span.first)) {
        seek_unit(p, NULL);
        return;
    }
    p->cursor.token = decl->span.first;
    p->cursor.trivia = first_attached(decl->span.first);
}

void skip_decl(Printer *p, const Decl *decl) {
    if (!is_ahead(p, decl->span.first))
        return;
    print_loose_comments(p, decl->span.first);
    p->cursor.token = decl->span.last + 1;
    p->cursor.trivia = first_on_later_line(p->cursor.token);
}
