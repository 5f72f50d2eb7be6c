/* Compiles a file with NVRTC, and the options that follow it. Prints its messages. */
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    FILE *file = argc >= 2 ? fopen(argv[1], "r") : NULL;
    char *text = NULL;
    size_t size = 0;
    if (!file || getdelim(&text, &size, '\0', file) < 0)
        return 2;
    fclose(file);

    nvrtcProgram program;
    nvrtcCreateProgram(&program, text, argv[1], 0, NULL, NULL);
    nvrtcResult result = nvrtcCompileProgram(program, argc - 2, (const char *const *)argv + 2);
    nvrtcGetProgramLogSize(program, &size);
    char *log = calloc(1, size + 1);
    nvrtcGetProgramLog(program, log);
    fputs(log, stdout);
    nvrtcDestroyProgram(&program);
    free(log);
    free(text);
    return result != NVRTC_SUCCESS;
}
