/* The translator's command-line options that both programs take. */
#include "translator/cli/options.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char translator_options_help[] =
    "  -I DIR              look for #include files in DIR\n"
    "  -D NAME[=VALUE]     define a macro\n"
    "  -U NAME             undefine a macro\n"
    "  --define NAME=VALUE give the shader's own #define or const another value\n"
    "  --expose NAME       turn that #define or const into a uniform, with its value as default\n"
    "  --pass NAME         take the picture from this pass, such as 'Buffer A' (default: Image)\n"
    "  -w                  no warnings\n"
    "  -Werror             treat warnings as errors\n"
    "  -O0                 the port: the author's code, to read and edit (glsl2cuda's default)\n"
    "  -O2                 the fast kernel: optimised scalar code (glsl2cuda-run's default)\n"
    "  --without LIST      -O2 without some of frame-tables, cell-tables, bounds, zeros,\n"
    "                      pipes, small-arrays, unswitching, steady-loops and culling\n"
    "  --verify-ir         check the optimiser after each of its steps\n"
    "  --no-fma            the runtime's compilers fuse no product with a sum\n"
    "  --math fast|exact   exact: IEEE division and CUDA's precise functions (default: fast)\n"
    "  --dialect NAME      shadertoy, plain, sandbox, glslviewer, twigl, isf, transition or\n"
    "                      bonzomatic (default: told from the source)\n"
    "  --std VERSION       such as 100, 300es or 450 (default: told from the source)\n"
    "  --pedantic          enforce the declared version's rules\n"
    "  --shader N          take the Nth shader of an export that holds several\n"
    "  --diagnostics FORM  messages as text or json (default: text)\n";

static g2c_message_style text_style(void) {
    return isatty(STDERR_FILENO) && !getenv("NO_COLOR") ? G2C_STYLE_COLOR : G2C_STYLE_PLAIN;
}

TranslatorOptions translator_options_new(void) {
    return (TranslatorOptions){.style = text_style()};
}

void translator_options_free(TranslatorOptions *translator) {
    g2c_options *options = &translator->options;
    for (size_t i = 0; i < options->define_count; i++)
        free((void *)options->defines[i].name);
    for (size_t i = 0; i < options->override_count; i++)
        free((void *)options->overrides[i].name);
    free((void *)options->defines);
    free((void *)options->overrides);
    free((void *)options->exposed);
    free((void *)options->include_dirs);
}

static void add_text(const char *const **list, size_t *count, const char *text) {
    const char **texts = or_exit(reallocarray((void *)*list, *count + 1, sizeof *texts));
    texts[(*count)++] = text;
    *list = texts;
}

static void add_define(const g2c_define **list, size_t *count, const char *text, bool defined) {
    const char *equals = strchrnul(text, '='), *value = *equals ? equals + 1 : "1";
    g2c_define *defines = or_exit(reallocarray((void *)*list, *count + 1, sizeof *defines));
    defines[(*count)++] =
        (g2c_define){or_exit(strndup(text, equals - text)), defined ? value : NULL};
    *list = defines;
}

static bool is_valid(const g2c_options *options, const char *argument) {
    const char *fault = g2c_check_options(options);
    return !fault || complain("'%s' is %s", argument, fault);
}

static bool turn_off(g2c_options *options, const char *list) {
    /* In the order of g2c_technique's bits. */
    static char *const names[] = {"frame-tables", "cell-tables", "bounds",       "zeros",   "pipes",
                                  "small-arrays", "unswitching", "steady-loops", "culling", NULL};
    char *copy = or_exit(strdup(list)), *rest = copy, *value = NULL;
    bool known = *rest;
    while (known && *rest) {
        int bit = getsubopt(&rest, names, &value);
        known = bit >= 0 && !value;
        options->techniques_off |= known ? 1U << bit : 0;
    }
    free(copy);
    return known ||
           complain(
               "--without takes some of frame-tables,cell-tables,bounds,zeros,pipes,small-arrays,unswitching,steady-loops,culling, not '%s'",
               list);
}

bool translator_options_take(TranslatorOptions *translator, int code, const char *argument) {
    g2c_options *options = &translator->options;
    switch (code) {
    case 'I': add_text(&options->include_dirs, &options->include_dir_count, argument); return true;
    case 'D':
    case 'U':
        add_define(&options->defines, &options->define_count, argument, code == 'D');
        return true;
    case OPTION_DEFINE:
        add_define(&options->overrides, &options->override_count, argument, true);
        return (*argument != '=' && strchr(argument, '=') && strchr(argument, '=')[1]) ||
               complain("--define takes NAME=VALUE, not '%s'", argument);
    case OPTION_PASS: options->shown_pass = argument; return true;
    case OPTION_EXPOSE: add_text(&options->exposed, &options->exposed_count, argument); return true;
    case 'w': options->no_warnings = true; return true;
    case 'W':
        options->warnings_are_errors = true;
        return strcmp(argument, "error") == 0 ||
               complain("there is no -W%s; the warning options are -w and -Werror", argument);
    case 'O':
        options->level = strcmp(argument, "0") == 0 ? G2C_LEVEL_PORT : G2C_LEVEL_FAST;
        return (strlen(argument) == 1 && strchr("0123s", *argument)) ||
               complain("there is no -O%s; the levels are -O0 and -O2", argument);
    case OPTION_DIALECT: options->dialect = argument; return is_valid(options, argument);
    case OPTION_STD: options->std = argument; return is_valid(options, argument);
    case OPTION_PEDANTIC: options->pedantic = true; return true;
    case OPTION_NO_FMA: options->unfused = true; return true;
    case OPTION_WITHOUT: return turn_off(options, argument);
    case OPTION_VERIFY_IR: options->verify_ir = true; return true;
    case OPTION_MATH:
        return parse_either("--math", argument, "fast", "exact", &options->exact_math);
    case OPTION_SHADER:
        translator->shader_chosen = true;
        if (!parse_count("--shader", argument, INT32_MAX, &options->shader_index))
            return false;
        options->shader_index--;
        return true;
    case OPTION_DIAGNOSTICS: {
        bool json, known = parse_either("--diagnostics", argument, "text", "json", &json);
        translator->style = json ? G2C_STYLE_JSON : text_style();
        return known;
    }
    default: return false;
    }
}
