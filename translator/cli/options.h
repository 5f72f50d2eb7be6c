/* The translator's command-line options that both programs take, for getopt_long. */
#ifndef G2C_CLI_OPTIONS_H
#define G2C_CLI_OPTIONS_H

#include "support/cli/messages.h"
#include "support/cli/options.h"
#include "translator/glsl2cuda.h"

#include <getopt.h>

/* A program numbers its own long options from OPTION_PROGRAM. */
enum {
    OPTION_DIALECT = 256,
    OPTION_STD,
    OPTION_PEDANTIC,
    OPTION_MATH,
    OPTION_SHADER,
    OPTION_DIAGNOSTICS,
    OPTION_NO_FMA,
    OPTION_WITHOUT,
    OPTION_VERIFY_IR,
    OPTION_DEFINE,
    OPTION_EXPOSE,
    OPTION_PASS,
    OPTION_PROGRAM,
};

#define TRANSLATOR_SHORT_OPTIONS "I:D:U:wW:O:"

/* clang-format off */
#define TRANSLATOR_LONG_OPTIONS                                                                    \
    {"dialect", required_argument, NULL, OPTION_DIALECT},                                          \
    {"define", required_argument, NULL, OPTION_DEFINE},                                            \
    {"expose", required_argument, NULL, OPTION_EXPOSE},                                            \
    {"pass", required_argument, NULL, OPTION_PASS},                                                \
    {"std", required_argument, NULL, OPTION_STD},                                                  \
    {"pedantic", no_argument, NULL, OPTION_PEDANTIC},                                              \
    {"math", required_argument, NULL, OPTION_MATH},                                                \
    {"shader", required_argument, NULL, OPTION_SHADER},                                            \
    {"no-fma", no_argument, NULL, OPTION_NO_FMA},                                                  \
    {"without", required_argument, NULL, OPTION_WITHOUT},                                          \
    {"verify-ir", no_argument, NULL, OPTION_VERIFY_IR},                                            \
    {"diagnostics", required_argument, NULL, OPTION_DIAGNOSTICS}
/* clang-format on */

extern const char translator_options_help[];

typedef struct TranslatorOptions {
    g2c_options options;
    g2c_message_style style; /* for g2c_format_messages */
    bool shader_chosen;      /* by --shader, which counts from 1 */
} TranslatorOptions;

/* The defaults: messages are in colour on a terminal. */
TranslatorOptions translator_options_new(void);
void translator_options_free(TranslatorOptions *translator);

/* Takes what getopt_long returned, and keeps pointing at the argument. Returns false for bad
 * usage, which has then been reported: here, or by getopt_long if the code is '?'. */
bool translator_options_take(TranslatorOptions *translator, int code, const char *argument);

#endif
