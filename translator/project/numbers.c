/* Reads defaults of uniforms, and evaluates formulas for the sizes of passes. */
#include "translator/project/numbers.h"

#include "translator/base/buffer.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COMPONENTS = 16, LONGEST_FORMULA = 256, LARGEST_SIDE = 16384 };

static bool take(const char **text, const char *word) {
    *text += strspn(*text, " \t");
    bool found = strncmp(*text, word, strlen(word)) == 0;
    if (found)
        *text += strlen(word);
    return found;
}

/* In the C locale, whatever the calling program has set. */
static bool take_number(const char **text, double *value) {
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    char *end;
    *value = strtod_l(*text, &end, c_locale);
    freelocale(c_locale);
    bool found = end != *text && isfinite(*value);
    if (found)
        *text = end;
    return found;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_')
        length++;
    return length;
}

static bool take_component(const char **text, double *value) {
    *value = take(text, "true");
    if (*value != 0 || take(text, "false"))
        return true;
    bool found = take_number(text, value);
    *text += found && **text && strchr("fFuU", **text);
    return found;
}

bool read_default(Context *cx, const char *text, HostName *name) {
    double *values = NEW_ARRAY(cx, double, MOST_COMPONENTS);
    unsigned count = 1;
    if (!take_component(&text, values)) {
        text += word_length(text);
        if (!take(&text, "(") || !take_component(&text, values))
            return false;
        while (take(&text, ","))
            if (count == MOST_COMPONENTS || !take_component(&text, &values[count++]))
                return false;
        if (!take(&text, ")"))
            return false;
    }
    name->values = values;
    name->value_count = count;
    return true;
}

typedef struct Formula {
    const char *at;
    const g2c_pass *pass; /* NULL while the formula is only checked */
    const char *uniforms;
    double width, height;
    bool invalid;
} Formula;

static double evaluate_sum(Formula *formula);

static void expect(Formula *formula, const char *mark) {
    formula->invalid |= !take(&formula->at, mark);
}

static double uniform_value(const Formula *formula, const g2c_uniform *uniform) {
    const void *value = formula->uniforms + uniform->offset;
    if (uniform->scalar == G2C_BOOL)
        return *(const bool *)value;
    return uniform->scalar == G2C_FLOAT ? (double)*(const float *)value : *(const int32_t *)value;
}

static double evaluate_variable(Formula *formula) {
    const char *name = formula->at;
    size_t length = word_length(name);
    formula->at += length;
    formula->invalid |= length == 0;
    if (strncmp(name, "WIDTH", length) == 0 && length == strlen("WIDTH"))
        return formula->width;
    if (strncmp(name, "HEIGHT", length) == 0 && length == strlen("HEIGHT"))
        return formula->height;
    for (size_t i = 0; formula->pass && i < formula->pass->uniform_count; i++) {
        const g2c_uniform *uniform = &formula->pass->uniforms[i];
        if (strncmp(uniform->name, name, length) == 0 && !uniform->name[length])
            return uniform_value(formula, uniform);
    }
    return 0;
}

static double evaluate_call(Formula *formula) {
    static const struct {
        const char *name;
        double (*of_one)(double), (*of_two)(double, double);
    } functions[] = {{"floor", floor, NULL}, {"ceil", ceil, NULL}, {"round", round, NULL},
                     {"abs", fabs, NULL},    {"sqrt", sqrt, NULL}, {"min", NULL, fmin},
                     {"max", NULL, fmax},    {"pow", NULL, pow},   {"", NULL, NULL}};
    size_t i = 0;
    while (!take(&formula->at, functions[i].name))
        i++;
    expect(formula, "(");
    if (formula->invalid)
        return 0;
    double value = evaluate_sum(formula);
    if (functions[i].of_two) {
        expect(formula, ",");
        value = functions[i].of_two(value, evaluate_sum(formula));
    }
    expect(formula, ")");
    return functions[i].of_one ? functions[i].of_one(value) : value;
}

static double evaluate_operand(Formula *formula) {
    double value;
    if (take(&formula->at, "-"))
        return -evaluate_operand(formula);
    if (take(&formula->at, "$"))
        return evaluate_variable(formula);
    return take_number(&formula->at, &value) ? value : evaluate_call(formula);
}

static double evaluate_product(Formula *formula) {
    for (double value = evaluate_operand(formula);;) {
        if (take(&formula->at, "*"))
            value *= evaluate_operand(formula);
        else if (take(&formula->at, "/"))
            value /= evaluate_operand(formula);
        else
            return value;
    }
}

static double evaluate_sum(Formula *formula) {
    for (double value = evaluate_product(formula);;) {
        if (take(&formula->at, "+"))
            value += evaluate_product(formula);
        else if (take(&formula->at, "-"))
            value -= evaluate_product(formula);
        else
            return value;
    }
}

bool formula_is_valid(const char *formula) {
    Formula check = {.at = formula};
    if (strlen(formula) > LONGEST_FORMULA)
        return false;
    evaluate_sum(&check);
    return !check.invalid && !*check.at;
}

const char *formula_as_cxx(Context *cx, const char *formula,
                           const char *(*variable)(const void *data, const char *name),
                           const void *data) {
    Buffer text = {.cx = cx};
    for (const char *at = formula; *(at += strspn(at, " \t"));) {
        size_t length = word_length(at + (*at == '$'));
        double number;
        if (*at == '$') {
            buffer_put(&text, variable(data, copy_text(cx, at + 1, length)));
            at += 1 + length;
        } else if (isalpha((uint8_t)*at)) {
            bool prefixed = strncmp(at, "abs", 3) == 0 || *at == 'm';
            buffer_printf(&text, "::%s%.*s", prefixed ? "f" : "", (int)length, at);
            at += length;
        } else if (!strchr("+-", *at) && take_number(&at, &number)) {
            const char *digits = format_text(cx, "%.17g", number);
            buffer_printf(&text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
        } else {
            buffer_printf(&text, strchr("()", *at) ? "%c" : *at == ',' ? "%c " : " %c ", *at);
            at++;
        }
    }
    return buffer_text(&text);
}

static unsigned side(Formula formula, const char *text) {
    formula.at = text;
    return (unsigned)fmin(fmax(evaluate_sum(&formula), 1), LARGEST_SIDE);
}

void g2c_pass_size(const g2c_pass *pass, const void *uniforms, unsigned *width, unsigned *height) {
    Formula formula = {.pass = pass, .uniforms = uniforms, .width = *width, .height = *height};
    if (pass->width)
        *width = side(formula, pass->width);
    if (pass->height)
        *height = side(formula, pass->height);
}
