/* debugPrintfEXT: checks the format against the arguments. */
#include "translator/check/debug_printf.h"

#include "translator/check/checker.h"

#include <string.h>

bool format_next(const char **text, FormatPiece *piece) {
    const char *at = *text;
    *piece = (FormatPiece){.text = at, .count = 1};
    if (*at != '%' || at[1] == '%') {
        piece->length = *at == '%' ? 2 : strcspn(at, "%");
        *text += piece->length;
        return piece->length > 0;
    }
    at += 1 + strspn(at + 1, "-+ #0");
    size_t digits = strspn(at, "0123456789"), decimals = 0;
    at += digits;
    if (*at == '.') {
        decimals = strspn(at + 1, "0123456789");
        at += 1 + decimals;
    }
    piece->length = (size_t)(at - piece->text);
    if (at[0] == 'v' && at[1] >= '2' && at[1] <= '4') {
        piece->count = (unsigned)(at[1] - '0');
        at += 2;
    }
    bool known = *at && strchr("diuoxXaAeEfFgG", *at) && digits <= 3 && decimals <= 3;
    piece->conversion = known ? *at : '?';
    *text = at + (*at != 0);
    return true;
}

static bool fits(const FormatPiece *piece, const Type *type) {
    return type->kind == TYPE_NUMERIC && !is_matrix(type) && type->rows == piece->count &&
           is_floating(type) != (strchr("diuoxX", piece->conversion) != NULL);
}

static bool check_format(Checker *ck, Expr *e) {
    const char *text = operand(e, 0)->token->text->text;
    unsigned next = 1, scalars = 0;
    for (FormatPiece piece; format_next(&text, &piece);) {
        if (!piece.conversion)
            continue;
        const char *spelt = copy_text(ck->cx, piece.text, (size_t)(text - piece.text));
        if (piece.conversion == '?')
            reject(ck, operand(e, 0), "bad-format", "'%s' is no format of debugPrintfEXT", spelt);
        else if (next == e->operands.count)
            reject(ck, operand(e, 0), "bad-format", "'%s' has no argument", spelt);
        else if (!fits(&piece, operand(e, next)->type))
            error_at(ck, operand(e, next)->span, "bad-format", "'%s' cannot print '%s'", spelt,
                     operand(e, next)->type->name);
        else if ((scalars += piece.count) > FORMAT_MAX_VALUES)
            reject(ck, e, "bad-format", "one call can print at most %d values", FORMAT_MAX_VALUES);
        else if (next++)
            continue;
        return false;
    }
    if (next < e->operands.count)
        error_at(ck, operand(e, next)->span, "bad-format", "the format has no place for this");
    return next == e->operands.count;
}

void check_debug_printf(Checker *ck, Expr *e) {
    if (!e->operands.count || operand(e, 0)->kind != EXPR_STRING) {
        reject(ck, e, "bad-format", "debugPrintfEXT needs a format string first");
        return;
    }
    if (is_strict(ck) && !language_enables(ck->language, EXTENSION_EXT_debug_printf))
        error_at(ck, e->span, "not-in-version", "debugPrintfEXT needs GL_EXT_debug_printf");
    operand(e, 0)->type = &ck->types->built_in[0];
    for (unsigned i = 1; i < e->operands.count; i++) {
        check_expr(ck, operand(e, i));
        if (failed(operand(e, i)))
            return;
    }
    if (!check_format(ck, e))
        return;
    e->kind = EXPR_HELPER;
    e->helper = HELPER_PRINTF;
    e->type = &ck->types->built_in[0];
    ck->shader->debug_pixel = host_variable(ck, "gl_debug_pixel");
    host_variable(ck, "gl_FragCoord");
}
