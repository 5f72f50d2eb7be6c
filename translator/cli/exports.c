/* Finds the shaders in an export's list without parsing them. */
#include "translator/cli/exports.h"

#include "support/cli/messages.h"

#include <stdlib.h>
#include <string.h>

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

/* From an opening quote to the closing one, or to the end of the text. */
static const char *string_end(const char *at) {
    for (;;) {
        const char *quote = at = strchrnul(at + 1, '"'), *escapes = quote;
        while (escapes[-1] == '\\')
            escapes--;
        if (!*quote || (quote - escapes) % 2 == 0)
            return quote;
    }
}

/* The next comma or closing bracket outside strings and inner brackets, or the end of the text. */
static const char *item_end(const char *at) {
    for (size_t depth = 0; *(at += strcspn(at, "\"[]{},")); at += *at != '\0') {
        if (*at == '"')
            at = string_end(at);
        else if (*at == '[' || *at == '{')
            depth++;
        else if (!depth)
            break;
        else if (*at != ',')
            depth--;
    }
    return at;
}

/* The text is the list, or is an account's export, which has it in a field. */
static const char *list_start(const char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF", field[] = "\"shaders\"";
    const char *at = skip_space(text + strspn(text, byte_order_mark));
    for (char before = '{'; *at == before; before = ',') {
        at = skip_space(at + 1);
        if (strncmp(at, field, strlen(field)) == 0) {
            at = skip_space(at + strlen(field));
            return *at == ':' ? skip_space(at + 1) : at;
        }
        at = item_end(at);
    }
    return at;
}

ShaderList find_shaders(const char *text) {
    ShaderList list = {.text = text};
    const char *at = list_start(text);
    if (*at != '[')
        return list;
    for (;; list.count++, at = item_end(at + 1)) {
        list.marks = or_exit(reallocarray(list.marks, list.count + 1, sizeof *list.marks));
        list.marks[list.count] = at;
        if (list.count && *at != ',')
            break;
    }
    list.count = *at == ']' ? list.count : 0;
    return list;
}

char *export_of_one(const ShaderList *list, size_t index, size_t *size) {
    const char *shader = list->marks[index] + 1, *tail = list->marks[list->count];
    size_t head_size = (size_t)(list->marks[0] + 1 - list->text);
    size_t shader_size = (size_t)(list->marks[index + 1] - shader);
    *size = head_size + shader_size + strlen(tail);
    char *text = or_exit(malloc(*size + 1));
    stpcpy(mempcpy(mempcpy(text, list->text, head_size), shader, shader_size), tail);
    return text;
}
