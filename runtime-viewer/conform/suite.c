/* What the readers of conformance files share. */
#include "runtime-viewer/conform/suite.h"

#include "translator/base/buffer.h"
#include "translator/syntax/language.h"

#include <stdio.h>
#include <string.h>

Case *suite_add(Suite *suite, const char *file, const char *name) {
    Case *test = NEW(suite->cx, Case);
    test->file = file;
    test->name = name;
    PUSH(suite->cx, suite->cases, test);
    return test;
}

void settle(Outcome *outcome, Verdict verdict, const char *format, ...) {
    if (outcome->verdict != VERDICT_PENDING)
        return;
    outcome->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->reason, sizeof outcome->reason, format, arguments);
    va_end(arguments);
}

bool take_prefix(const char **text, const char *prefix) {
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    *text += strlen(prefix);
    return true;
}

/* Without white space, comments and directives. */
static const char *squeezed(Context *cx, const char *source) {
    Buffer text = {.cx = cx};
    while (*source) {
        if (*source == '#' || take_prefix(&source, "//")) {
            source += strcspn(source, "\n");
        } else if (take_prefix(&source, "/*")) {
            while (*source && !take_prefix(&source, "*/"))
                source++;
        } else if (!strchr(" \t\r\n", *source++)) {
            buffer_put_char(&text, source[-1]);
        }
    }
    return buffer_text(&text);
}

static bool take_attribute_or_precision(const char **text) {
    const char *rest = *text;
    if (take_prefix(&rest, "layout(") && strchr(rest, ')'))
        rest = strchr(rest, ')') + 1;
    bool harmless = take_prefix(&rest, "precision") || take_prefix(&rest, "attribute") ||
                    take_prefix(&rest, "invec") || take_prefix(&rest, "inhighpvec");
    if (!harmless || !strchr(rest, ';'))
        return false;
    *text = strchr(rest, ';') + 1;
    return true;
}

const char *vertex_position(Context *cx, const char *source) {
    const char *text = squeezed(cx, source);
    while (take_attribute_or_precision(&text))
        continue;
    if (!(take_prefix(&text, "voidmain(){") || take_prefix(&text, "voidmain(void){")) ||
        !take_prefix(&text, "gl_Position="))
        return NULL;
    size_t length = strcspn(text, ";");
    return strcmp(text + length, ";}") == 0 ? copy_text(cx, text, length) : NULL;
}

void require_extension(Case *test, const char *name) {
    for (GlslExtension extension = 0; extension < EXTENSION_COUNT; extension++)
        if (strcmp(name, extension_name(extension)) == 0)
            return;
    settle(&test->outcome, VERDICT_SKIPPED, "needs %s", name);
}

bool find_value_type(const char *name, ValueType *type) {
    for (size_t id = 0; id < glsl_type_count; id++) {
        const GlslType *known = &glsl_types[id];
        const char *rest = name;
        if (!known->rows || !take_prefix(&rest, known->name))
            continue;
        const char square[] = {'x', (char)('0' + known->rows), '\0'}; /* mat2x2 is mat2 */
        if (*rest && (known->rows != known->columns || strcmp(rest, square) != 0))
            continue;
        *type = (ValueType){known->name, (g2c_scalar)known->scalar, known->rows, known->columns};
        return true;
    }
    return false;
}
