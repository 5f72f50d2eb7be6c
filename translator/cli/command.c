/* Reads glsl2cuda's command line. */
#include "translator/cli/command.h"

#include "config.h"
#include "support/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

enum {
    OPTION_STANDALONE = OPTION_PROGRAM,
    OPTION_LIBRARY,
    OPTION_NAMESPACE,
    OPTION_CHECK,
    OPTION_REFLECT,
    OPTION_EMIT_HEADER,
    OPTION_UNPACK,
    OPTION_PROJECT,
    OPTION_MEDIA,
    OPTION_SHAPE,
    OPTION_EXPLAIN,
    OPTION_DUMP_IR,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    TRANSLATOR_LONG_OPTIONS,
    {"output", required_argument, NULL, 'o'},
    {"standalone", no_argument, NULL, OPTION_STANDALONE},
    {"library", no_argument, NULL, OPTION_LIBRARY},
    {"namespace", required_argument, NULL, OPTION_NAMESPACE},
    {"check", no_argument, NULL, OPTION_CHECK},
    {"reflect", required_argument, NULL, OPTION_REFLECT},
    {"emit-header", no_argument, NULL, OPTION_EMIT_HEADER},
    {"unpack", no_argument, NULL, OPTION_UNPACK},
    {"project", required_argument, NULL, OPTION_PROJECT},
    {"media", required_argument, NULL, OPTION_MEDIA},
    {"shape", required_argument, NULL, OPTION_SHAPE},
    {"explain", no_argument, NULL, OPTION_EXPLAIN},
    {"dump-ir", optional_argument, NULL, OPTION_DUMP_IR},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static void print_help(void) {
    printf(
        "Usage: glsl2cuda [OPTION...] INPUT...\n"
        "Translates GLSL fragment shaders to readable CUDA. An INPUT is a GLSL file, a ShaderToy\n"
        "JSON export, a directory of them, or - for standard input.\n"
        "\n"
        "Output:\n"
        "  -o PATH             a file, or a directory for several inputs (default: standard output)\n"
        "  --standalone        paste in the used part of glsl_compat.cuh instead of including it\n"
        "  --emit-header       write glsl_compat.cuh, alone or beside the output\n"
        "  --project DIR       write a CMake project that renders the shader, with its media\n"
        "  --media DIR         for --project: look here for the files that the shader names\n"
        "  --library           no kernel: a .cuh of functions to call from your own code\n"
        "  --namespace NAME    the C++ namespace (default: the stem of the file or the library)\n"
        "  --reflect PATH      also describe kernels, uniforms and inputs as JSON\n"
        "  --check             only report errors\n"
        "  --unpack            write a JSON export's tabs as plain files in the directory -o names\n"
        "  -E                  only preprocess\n"
        "  --explain           say what -O2 tables or skips; without -o, write no CUDA\n"
        "  --dump-ir[=STEP]    write the optimiser's IR: at the end, after STEP, or after all\n"
        "  -g                  add #line directives that point at the GLSL\n"
        "  -MD                 write a depfile beside each output\n"
        "  -MF FILE            write the depfile here\n"
        "  -j N                translate N files at once (default: one a core)\n"
        "\n"
        "Translation:\n"
        "%s"
        "  --shape N=SHAPE     iChannelN is a 2d, 3d or cube sampler (default: 2d)\n"
        "\n"
        "Examples:\n"
        "  glsl2cuda waves.glsl --standalone -o waves.cu    one file that nvcc compiles as it is\n"
        "  glsl2cuda waves.json --emit-header -o waves.cu   with glsl_compat.cuh beside it\n"
        "  glsl2cuda waves.json --project waves             a program to build with CMake\n"
        "  glsl2cuda shaders/ -o cuda/ -MD                  a whole tree, with depfiles\n"
        "  glsl2cuda --library lygia/ -o include/lygia/     a library of .cuh files\n"
        "  glsl2cuda --unpack waves.json -o waves/          each tab as a file to edit\n"
        "\n"
        "Exit status: 0 for success, 1 for bad input, 2 for bad usage.\n"
        "To render or view a shader, use glsl2cuda-run.\n",
        translator_options_help);
}

static bool take_shape(g2c_options *options, const char *text) {
    static const char *const names[] = {
        [G2C_SHAPE_2D] = "2d", [G2C_SHAPE_3D] = "3d", [G2C_SHAPE_CUBE] = "cube"};
    if (text[0] >= '0' && text[0] < '0' + G2C_CHANNEL_COUNT && text[1] == '=') {
        for (g2c_shape shape = G2C_SHAPE_2D; shape <= G2C_SHAPE_CUBE; shape++) {
            if (strcasecmp(text + 2, names[shape]) == 0) {
                options->channel_shapes[text[0] - '0'] = shape;
                return true;
            }
        }
    }
    return complain("--shape takes a channel and 2d, 3d or cube, as in 0=cube, not '%s'", text);
}

/* getopt takes -MD and -MF for -M with an argument. */
static bool take_depfile_option(Command *command, const char *rest, int argc, char **argv) {
    command->wants_depfile = true;
    if (rest[0] != 'F')
        return strcmp(rest, "D") == 0 || complain("there is no -M%s; use -MD or -MF FILE", rest);
    if (!rest[1] && optind == argc)
        return complain("-MF needs a file");
    command->depfile = rest[1] ? rest + 1 : argv[optind++];
    return true;
}

static void keep_shared_option(Command *command, int code) {
    char word[32] = {'-', (char)code};
    for (const struct option *known = long_options; code > UCHAR_MAX && known->name; known++)
        if (known->val == code)
            snprintf(word, sizeof word, "--%s", known->name);
    require_memory(path_list_add(&command->shared_words, word) &&
                   (!optarg || path_list_add(&command->shared_words, optarg)));
}

static bool take_option(Command *command, int code, int argc, char **argv) {
    g2c_options *options = &command->translator.options;
    switch (code) {
    case 'o': command->output = strcmp(optarg, "-") == 0 ? NULL : optarg; return true;
    case 'E': options->preprocess_only = true; return true;
    case 'g': options->line_directives = true; return true;
    case 'j': return parse_count("-j", optarg, MOST_THREADS, &command->threads);
    case 'M': return take_depfile_option(command, optarg, argc, argv);
    case OPTION_STANDALONE: options->standalone = true; return true;
    case OPTION_LIBRARY: options->library = true; return true;
    case OPTION_NAMESPACE: options->name_space = optarg; return true;
    case OPTION_CHECK: options->check_only = true; return true;
    case OPTION_REFLECT: command->reflection = optarg; return true;
    case OPTION_EMIT_HEADER: command->wants_header = true; return true;
    case OPTION_UNPACK: options->unpack = true; return true;
    case OPTION_PROJECT: command->project = optarg; return true;
    case OPTION_MEDIA: keep_shared_option(command, code); return command->has_media = true;
    case OPTION_SHAPE: return take_shape(options, optarg);
    case OPTION_EXPLAIN: options->explain = true; return true;
    case OPTION_DUMP_IR:
        options->dump_ir = optarg ? optarg : "last";
        return !g2c_check_options(options) ||
               complain("'%s' is %s", optarg, g2c_check_options(options));
    case OPTION_VERSION: puts(PACKAGE_STRING); exit(EXIT_SUCCESS);
    case 'h': print_help(); exit(EXIT_SUCCESS);
    default:
        keep_shared_option(command, code);
        return translator_options_take(&command->translator, code, optarg);
    }
}

static bool suits_project(const Command *command) {
    const g2c_options *options = &command->translator.options;
    if (!*command->project)
        return complain("--project needs a folder");
    if (command->input_count != 1 || strcmp(command->inputs[0], "-") == 0 ||
        is_directory(command->inputs[0]))
        return complain("--project takes one shader's file");
    if (command->output || command->reflection || command->wants_depfile || options->library ||
        options->check_only || options->preprocess_only || options->unpack || options->dump_ir)
        return complain("--project chooses its own outputs; it takes no other option for them");
    return true;
}

static bool is_consistent(const Command *command) {
    const g2c_options *options = &command->translator.options;
    if (command->project)
        return suits_project(command);
    if (command->has_media)
        return complain("--media is for --project");
    if (!command->input_count && !command->wants_header)
        return complain("no input; name a shader, or - for standard input");
    if (command->output && !*command->output)
        return complain("-o needs a path");
    if (options->check_only + options->preprocess_only + options->unpack + !!options->dump_ir > 1)
        return complain("choose one of --check, -E, --unpack and --dump-ir");
    if ((options->explain || options->dump_ir) &&
        (options->library || options->level == G2C_LEVEL_PORT))
        return complain("--explain and --dump-ir are for -O2, and a library is always a port");
    if (command->reflection && (options->preprocess_only || options->unpack))
        return complain("--reflect cannot go with -E or --unpack");
    if (options->unpack && !command->output)
        return complain("--unpack needs -o DIRECTORY");
    if (command->wants_depfile && (!command->output || options->check_only || options->unpack))
        return complain("a depfile needs an output that -o names");
    if (command->wants_header && command->input_count && !command->output)
        return complain("--emit-header with an input needs -o; --standalone makes a single text");
    return true;
}

bool command_parse(int argc, char **argv, Command *command) {
    *command = (Command){.translator = translator_options_new(), .threads = usable_cores()};
    const char *short_options = TRANSLATOR_SHORT_OPTIONS "o:Egj:M:h";
    for (int code; (code = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;)
        if (!take_option(command, code, argc, argv))
            return false;
    command->inputs = argv + optind;
    command->input_count = (size_t)(argc - optind);
    g2c_options *options = &command->translator.options;
    if ((options->explain || options->dump_ir || options->verify_ir || options->techniques_off) &&
        !options->level)
        options->level = G2C_LEVEL_FAST;
    options->check_only |=
        options->explain && !command->output && !options->dump_ir && !command->project;
    return is_consistent(command);
}
