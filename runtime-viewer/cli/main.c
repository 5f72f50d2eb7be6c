/* glsl2cuda-run: finds the command and runs it. */
#include "config.h"
#include "runtime-viewer/cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const Command *const commands[] = {
    &render_command, &filter_command,  &view_command,     &compare_command,
    &bench_command,  &conform_command, &textures_command, &devices_command,
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void show_help(FILE *stream) {
    fputs("Usage: glsl2cuda-run COMMAND [options] ...\n"
          "Runs GLSL fragment shaders on a CUDA GPU, on the CPU, or on the GL driver.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  glsl2cuda-run render scene.glsl -o scene.png\n"
          "  glsl2cuda-run filter film.mp4 grade.glsl -o graded.mp4\n"
          "  glsl2cuda-run view scene.glsl\n\n"
          "'glsl2cuda-run COMMAND --help' lists a command's options.\n",
          stream);
}

static int run_command(const Command *command, int count, char **words) {
    Arguments arguments;
    int status = STATUS_OK;
    if (arguments_parse(command, count, words, &arguments, &status))
        status = command->run(&arguments);
    arguments_free(&arguments);
    return status;
}

static int run(int count, char **words) {
    if (count < 2) {
        show_help(stderr);
        return STATUS_USAGE;
    }
    const char *name = words[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        show_help(stdout);
        return STATUS_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("glsl2cuda-run " PACKAGE_VERSION);
        return STATUS_OK;
    }
    words[1] = program_invocation_short_name; /* getopt names the program by the first word */
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(name, commands[i]->name) == 0)
            return run_command(commands[i], count - 1, words + 1);
    return report_usage("there is no command '%s'; 'glsl2cuda-run --help' lists them", name);
}

int main(int count, char **words) {
    int status = run(count, words);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_OK) {
        note("cannot write to standard output");
        status = STATUS_FAILED;
    }
    /* CUDA's exit handlers would wait for a kernel that has timed out. */
    if (status == STATUS_DEVICE)
        _exit(status);
    return status;
}
