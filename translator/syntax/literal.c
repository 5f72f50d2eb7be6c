/* Reads the text of numbers. */
#include "translator/syntax/literal.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *skip_digits(const char *text) {
    while (is_digit(*text))
        text++;
    return text;
}

/* 16 for what is no digit. */
static unsigned digit_value(char c) {
    char lower = (char)(c | 0x20);
    return is_digit(c)                    ? (unsigned)(c - '0')
           : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10U
                                          : 16;
}

static Number bad_suffix(Context *cx, const char *suffix) {
    return (Number){.fault = format_text(cx, "'%s' is not a suffix that it can have", suffix)};
}

static Number read_integer(Context *cx, const char *text) {
    Number number = {.scalar = G2C_INT};
    bool hexadecimal = text[0] == '0' && (text[1] | 0x20) == 'x' && digit_value(text[2]) < 16;
    unsigned base = hexadecimal ? 16 : text[0] == '0' ? 8 : 10;
    for (text += hexadecimal ? 2 : 0; digit_value(*text) < base; text++) {
        number.integer = number.integer * base + digit_value(*text);
        number.exceeds_32_bits |= number.integer > UINT32_MAX;
    }
    if (is_digit(*text))
        return (Number){.fault = "a leading 0 makes it octal, which has no digit 8 or 9"};
    if (*text) {
        if ((text[0] | 0x20) != 'u' || text[1])
            return bad_suffix(cx, text);
        number.scalar = G2C_UINT;
        number.has_suffix = true;
    }
    return number;
}

/* The digits, which may hold a point, times ten to the exponent. */
typedef struct Decimal {
    const char *digits, *end;
    long exponent;
} Decimal;

/* Where the digits and the power of ten are both exact floats, one division rounds rightly. */
static bool convert_short_float(Decimal decimal, double *value) {
    static const float powers[] = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F,
                                   1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
    if (decimal.exponent > 0 || -decimal.exponent >= (long)COUNT_OF(powers))
        return false;
    uint32_t whole = 0;
    for (const char *c = decimal.digits; c < decimal.end; c++) {
        if (*c != '.')
            whole = whole * 10 + digit_value(*c);
        if (whole > 1U << 24)
            return false;
    }
    *value = (float)whole / powers[-decimal.exponent];
    return true;
}

/* The C library gets the number without its point, the one part that depends on the locale. */
static double convert(Context *cx, Decimal decimal, g2c_scalar scalar) {
    double value = 0;
    if (scalar == G2C_FLOAT && convert_short_float(decimal, &value))
        return value;
    char *text = format_text(cx, "%.*se%ld", (int)(decimal.end - decimal.digits), decimal.digits,
                             decimal.exponent);
    char *point = strchr(text, '.');
    if (point)
        memmove(point, point + 1, strlen(point));
    return scalar == G2C_FLOAT ? strtof(text, NULL) : strtod(text, NULL);
}

/* Returns the text after the exponent, if there is one. */
static const char *read_exponent(const char *text, long *exponent) {
    enum { BEYOND_ANY_RANGE = 100000000 };
    if ((*text | 0x20) != 'e' || !is_digit(text[text[1] == '+' || text[1] == '-' ? 2 : 1]))
        return text;
    char *end = NULL;
    long value = strtol(text + 1, &end, 10);
    *exponent += value > BEYOND_ANY_RANGE    ? BEYOND_ANY_RANGE
                 : value < -BEYOND_ANY_RANGE ? -BEYOND_ANY_RANGE
                                             : value;
    return end;
}

Number number_read(Context *cx, const Name *text) {
    const char *whole_end = skip_digits(text->text);
    Decimal decimal = {text->text, whole_end, 0};
    if (*whole_end == '.') {
        decimal.end = skip_digits(whole_end + 1);
        decimal.exponent = whole_end + 1 - decimal.end;
    }
    const char *suffix = read_exponent(decimal.end, &decimal.exponent);
    Number number = {
        .scalar = G2C_FLOAT, .has_suffix = *suffix, .lacks_point = suffix == whole_end};
    bool float_suffix = (suffix[0] | 0x20) == 'f' && !suffix[1];
    if (*suffix && (strcmp(suffix, "lf") == 0 || strcmp(suffix, "LF") == 0))
        number.scalar = G2C_DOUBLE;
    else if (number.lacks_point && !float_suffix)
        return read_integer(cx, text->text);
    else if (*suffix && !float_suffix)
        return bad_suffix(cx, suffix);
    number.real = convert(cx, decimal, number.scalar);
    return number;
}
