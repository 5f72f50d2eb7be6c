/* debugPrintfEXT becomes a printf that only the chosen pixel calls. */
#include "translator/base/buffer.h"
#include "translator/check/debug_printf.h"
#include "translator/lower/lowerer.h"

#include <string.h>

/* Keeps the common escapes, and spells everything else so that it stays text. */
static void put_plain(Buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c == '\\' && i + 1 < length && strchr("nt\"\\", text[i + 1]))
            buffer_append(out, text + i++, 2);
        else if (c == '\\' || c == '"' || (c == '?' && i && text[i - 1] == '?'))
            buffer_printf(out, "\\%c", c);
        else if (c > '~')
            buffer_printf(out, "\\%03o", c);
        else
            buffer_put_char(out, c < ' ' ? ' ' : (char)c);
    }
}

static void add_conversion(Lowerer *lw, const FormatPiece *piece, Expr *value, Buffer *format,
                           Expr *call) {
    bool is_unsigned = strchr("uoxX", piece->conversion) != NULL;
    for (unsigned i = 0; i < piece->count; i++) {
        buffer_printf(format, "%s%.*s%c", i ? ", " : "", (int)piece->length, piece->text,
                      piece->conversion);
        Expr *component = expr_components(lw->types, expr_clone(lw->cx, value), i, 1);
        if (!is_floating(value->type))
            component = lower_conversion(lw, component, is_unsigned ? SCALAR_UINT : SCALAR_INT);
        PUSH(lw->cx, call->operands, component);
    }
}

static Expr *is_chosen_pixel(Lowerer *lw) {
    Expr *xy = expr_components(lw->types, expr_variable(lw->cx, lw->shader->frag_coord), 0, 2);
    return expr_operator(lw->cx, EXPR_BINARY, OP_EQUAL, type_scalar(lw->types, SCALAR_BOOL),
                         lower_conversion(lw, xy, SCALAR_INT),
                         expr_variable(lw->cx, lw->shader->debug_pixel));
}

Expr *lower_debug_printf(Lowerer *lw, Expr *e) {
    Expr *string = operand(e, 0);
    const Name *quoted = string->token->text;
    const char *text = copy_text(lw->cx, quoted->text + 1, quoted->length - 2);
    Expr *call = expr_helper(lw, HELPER_PRINTF, type_scalar(lw->types, SCALAR_INT), string, NULL);
    Buffer format = {.cx = lw->cx};
    unsigned next = 1;
    for (FormatPiece piece; format_next(&text, &piece);) {
        if (!piece.conversion) {
            put_plain(&format, piece.text, piece.length);
            continue;
        }
        /* Every pixel evaluates the arguments, for their effects and their derivatives. */
        Expr *value = spill(lw, lower_value(lw, operand(e, next++)), "printed");
        add_conversion(lw, &piece, value, &format, call);
    }
    if (format.size < 2 || memcmp(format.bytes + format.size - 2, "\\n", 2) != 0)
        buffer_put(&format, "\\n");
    string->string = buffer_text(&format);
    lw->out->prints = true;
    Expr *chosen = is_chosen_pixel(lw);
    return expr_make(lw->cx, EXPR_CONSTRUCT, e->type,
                     expr_operator(lw->cx, EXPR_BINARY, OP_AND, chosen->type, chosen, call), NULL);
}
