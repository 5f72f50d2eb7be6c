/* Renders messages for a terminal or as JSON. */
#include "translator/base/utf8.h"
#include "translator/glsl2cuda.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In bytes. Longer lines are cut to a window around the caret, and longer texts at their end. */
enum { WINDOW = 120, WINDOW_LEAD = 60, MAX_TEXT = 1000 };

static const char *const severity_names[] = {"note", "warning", "error"};

typedef struct Palette {
    const char *severities[3], *bold, *caret, *reset;
} Palette;

static const Palette plain = {{"", "", ""}, "", "", ""};
static const Palette coloured = {
    {"\033[1;36m", "\033[1;35m", "\033[1;31m"}, "\033[1m", "\033[1;32m", "\033[0m"};

static void put_heading(FILE *out, const g2c_message *message, const Palette *palette) {
    fputs(palette->bold, out);
    utf8_put_safely(out, message->file, SIZE_MAX);
    if (message->pass) {
        fputs(" (", out);
        utf8_put_safely(out, message->pass, WINDOW);
        fputc(')', out);
    }
    if (message->line)
        fprintf(out, ":%u:%u", message->line, message->column);
    fprintf(out, "%s%s%s: %s%s", message->file[0] ? ": " : "",
            palette->severities[message->severity], severity_names[message->severity],
            palette->reset, message->severity == G2C_NOTE ? "" : palette->bold);
    utf8_put_safely(out, message->text, MAX_TEXT);
    fprintf(out, "%s%s\n", strlen(message->text) > MAX_TEXT ? "..." : "", palette->reset);
}

/* East Asian scripts and emoji take two cells. */
static bool is_wide(uint32_t code) {
    return (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF00 && code <= 0xFF60) ||
           code >= 0x1F300;
}

/* Tabs are copied, so that the caret lines up at any tab width. */
static void put_marks(FILE *out, const char *text, size_t caret, size_t mark_end) {
    size_t i = 0;
    while (i < caret) {
        Character character = utf8_decode(text + i);
        fputs(text[i] == '\t' ? "\t" : is_wide(character.code) ? "  " : " ", out);
        i += character.size;
    }
    fputc('^', out);
    for (i += utf8_decode(text + i).size; i < mark_end; i += utf8_decode(text + i).size)
        fputc('~', out);
}

static void put_excerpt(FILE *out, const g2c_message *message, const Palette *palette) {
    const char *line = message->source_line;
    size_t length = strlen(line), caret = strnlen(line, message->column - 1), begin = 0;
    if (length > WINDOW && caret > WINDOW_LEAD)
        begin = caret - WINDOW_LEAD;
    while (begin && begin < caret && !utf8_decode(line + begin).valid)
        begin++;
    size_t end = length - begin > WINDOW ? begin + WINDOW : length;
    size_t mark_end = caret + message->length < end ? caret + message->length : end;

    int margin = fprintf(out, "%5u", message->line);
    fprintf(out, " | %s", begin ? "..." : "");
    utf8_put_safely(out, line + begin, end - begin);
    fprintf(out, "%s\n%*s | %s%s", end < length ? "..." : "", margin, "", begin ? "   " : "",
            palette->caret);
    put_marks(out, line + begin, caret - begin, mark_end - begin);
    fprintf(out, "%s\n", palette->reset);
}

/* Returns the stream's text, or NULL if some of it was lost. */
static char *close_text(FILE *stream, char **text) {
    bool failed = ferror(stream);
    if (fclose(stream) == 0 && !failed)
        return *text;
    free(*text);
    return NULL;
}

static json_t *safe_string(const char *text) {
    char *safe = NULL;
    size_t size = 0;
    FILE *out = text ? open_memstream(&safe, &size) : NULL;
    if (!out)
        return json_null();
    utf8_put_safely(out, text, SIZE_MAX);
    safe = close_text(out, &safe);
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

static json_t *message_json(const g2c_message *message) {
    return json_pack("{ss ss? so so so si si si}", "severity", severity_names[message->severity],
                     "code", message->code, "message", safe_string(message->text), "file",
                     safe_string(message->file), "pass", safe_string(message->pass), "line",
                     (int)message->line, "column", (int)message->column, "length",
                     (int)message->length);
}

/* One array on one line. Each error or warning holds its notes. */
static bool put_json(FILE *out, const g2c_result *result) {
    json_t *all = json_array(), *notes = all;
    bool ok = true;
    for (size_t i = 0; ok && i < result->message_count; i++) {
        json_t *item = message_json(&result->messages[i]);
        bool is_note = result->messages[i].severity == G2C_NOTE;
        ok = json_array_append_new(is_note ? notes : all, item) == 0;
        if (ok && !is_note) {
            notes = json_array();
            ok = json_object_set_new(item, "notes", notes) == 0;
        }
    }
    ok = ok && json_dumpf(all, out, 0) == 0;
    json_decref(all);
    fputc('\n', out);
    return ok;
}

static void put_text(FILE *out, const g2c_result *result, const Palette *palette) {
    for (size_t i = 0; i < result->message_count; i++) {
        put_heading(out, &result->messages[i], palette);
        if (result->messages[i].source_line)
            put_excerpt(out, &result->messages[i], palette);
    }
}

char *g2c_format_messages(const g2c_result *result, g2c_message_style style) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    bool ok = true;
    if (style == G2C_STYLE_JSON)
        ok = put_json(out, result);
    else
        put_text(out, result, style == G2C_STYLE_COLOR ? &coloured : &plain);
    text = close_text(out, &text);
    if (ok)
        return text;
    free(text);
    return NULL;
}
