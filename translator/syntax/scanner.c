/* Joins continued lines, and gives lexemes their places and layout. */
#include "translator/syntax/scanner.h"

#include "translator/base/diagnostics.h"

#include <string.h>

void trivia_append(TriviaQueue *queue, const Trivia *chain) {
    if (!chain)
        return;
    if (queue->last)
        queue->last->next = chain;
    else
        queue->first = (Trivia *)chain;
    while (chain->next)
        chain = chain->next;
    queue->last = (Trivia *)chain;
}

const Trivia *trivia_take(TriviaQueue *queue) {
    const Trivia *chain = queue->first;
    *queue = (TriviaQueue){0};
    return chain;
}

static uint32_t line_end_length(const char *text) {
    if (text[0] == '\r')
        return text[1] == '\n' ? 2 : 1;
    return text[0] == '\n';
}

/* Copies the source without its continuations, and returns the copy's size. Hosts put a line end
 * after the text, so its last character may be one. */
static uint32_t splice_lines(Scanner *scanner) {
    const char *from = scanner->source->text;
    uint32_t size = 0, removed = 0;
    scanner->text = allocate(scanner->cx, (size_t)scanner->source->size + 2);
    for (;;) {
        uint32_t length = (uint32_t)(strchrnul(from, '\\') - from);
        memcpy(scanner->text + size, from, length);
        size += length;
        from += length;
        if (!*from)
            return size;
        uint32_t line_end = line_end_length(from + 1);
        from += 1 + line_end;
        if (line_end || !*from) {
            removed += 1 + line_end;
            PUSH(scanner->cx, scanner->splices, (Splice){size, removed});
        } else {
            scanner->text[size++] = '\\';
        }
    }
}

Scanner *scanner_new(Context *cx, Source *source) {
    Scanner *scanner = NEW(cx, Scanner);
    scanner->cx = cx;
    scanner->source = source;
    scanner->line_ends = 1;
    scanner->line_is_empty = true;
    lexemes_start(scanner, splice_lines(scanner));
    return scanner;
}

/* Offsets must be asked for in rising order. */
static uint32_t source_offset(Scanner *scanner, uint32_t offset) {
    const Splice *splices = scanner->splices.items;
    while (scanner->splices_passed < scanner->splices.count &&
           splices[scanner->splices_passed].offset <= offset)
        scanner->splices_passed++;
    return scanner->splices_passed ? offset + splices[scanner->splices_passed - 1].removed : offset;
}

static inline Location locate(Scanner *scanner, Lexeme lexeme) {
    Location at = {scanner->source, (uint32_t)(lexeme.text - scanner->text), lexeme.length, NULL};
    if (scanner->splices.count) {
        uint32_t last = at.offset + at.length - 1;
        at.offset = source_offset(scanner, at.offset);
        at.length = source_offset(scanner, last) + 1 - at.offset;
    }
    return at;
}

/* A line that holds only a comment anyway loses nothing. */
static void warn_of_swallowed_line(Scanner *scanner, Location comment) {
    const char *text = scanner->source->text, *end = text + comment.offset + comment.length;
    for (const char *at = text + comment.offset; (at += strcspn(at, "\r\n")) < end;) {
        uint32_t backslash = (uint32_t)(at - 1 - text);
        at += line_end_length(at);
        at += strspn(at, " \t");
        if (backslash > comment.offset + 1 && at < end && *at != '\\' &&
            strncmp(at, "//", 2) != 0) {
            report_warning(scanner->cx, (Location){scanner->source, backslash, 1, NULL},
                           "multi-line-comment",
                           "this backslash makes the next line part of the comment");
            return;
        }
    }
}

static void take_comment(Scanner *scanner, TriviaKind kind, Lexeme lexeme) {
    if (scanner->comments) {
        Trivia *comment = NEW(scanner->cx, Trivia);
        comment->kind = kind;
        comment->starts_line = scanner->line_ends > 0;
        comment->after_blank_line = scanner->line_ends > 1;
        comment->at = locate(scanner, lexeme);
        trivia_append(scanner->comments, comment);
        if (kind == TRIVIA_LINE_COMMENT && comment->at.length != lexeme.length)
            warn_of_swallowed_line(scanner, comment->at);
    }
    scanner->line_ends = 0;
    scanner->after_space = true;
}

static Name *name_of(Scanner *scanner, Lexeme lexeme) {
    unsigned char first = (unsigned char)lexeme.text[0];
    if (lexeme.length != 1 || first >= COUNT_OF(scanner->characters))
        return intern(scanner->cx, lexeme.text, lexeme.length);
    if (!scanner->characters[first])
        scanner->characters[first] = intern(scanner->cx, lexeme.text, 1);
    return scanner->characters[first];
}

static void make_end(Scanner *scanner, Token *token, uint32_t offset) {
    *token = (Token){.kind = TOKEN_END,
                     .starts_line = true,
                     .after_blank_line = scanner->line_ends > 1,
                     .text = intern(scanner->cx, "", 0),
                     .at = {.source = scanner->source, .offset = offset}};
}

static void make_token(Scanner *scanner, Token *token, TokenKind kind, Lexeme lexeme) {
    token->kind = kind;
    token->starts_line = scanner->line_ends > 0;
    token->after_blank_line = scanner->line_ends > 1;
    token->after_space = scanner->after_space;
    token->spent = false;
    token->text = name_of(scanner, lexeme);
    token->at = locate(scanner, lexeme);
    token->trivia = NULL;
    token->part = NULL;
    scanner->opened_line = scanner->line_is_empty;
    scanner->line_is_empty = scanner->after_space = false;
    scanner->line_ends = 0;
}

void scanner_next(Scanner *scanner, Token *token) {
    for (;;) {
        Lexeme lexeme;
        int kind = lexemes_next(&lexeme, scanner->flex);
        if (kind != LEXEME_END && kind < LEXEME_LINE_END) {
            make_token(scanner, token, (TokenKind)kind, lexeme);
            return;
        }
        switch ((LexemeKind)kind) {
        case LEXEME_END: make_end(scanner, token, scanner->source->size); return;
        case LEXEME_LINE_COMMENT: take_comment(scanner, TRIVIA_LINE_COMMENT, lexeme); break;
        case LEXEME_BLOCK_COMMENT: take_comment(scanner, TRIVIA_BLOCK_COMMENT, lexeme); break;
        case LEXEME_OPEN_COMMENT:
            report_fatal(scanner->cx, locate(scanner, (Lexeme){lexeme.text, 2}),
                         "unterminated-comment", "this comment never ends; close it with */");
        case LEXEME_LINE_END:
            scanner->line_ends++;
            scanner->line_is_empty = scanner->after_space = true;
            if (scanner->in_directive) {
                make_end(scanner, token, locate(scanner, lexeme).offset);
                return;
            }
        }
    }
}
