/* Compiles a file with NVRTC and no options. Fails on any message. */
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    char *text = NULL;
    size_t size = 0;
    if (!file || getdelim(&text, &size, '\0', file) < 0)
        return 2;
    fclose(file);

    nvrtcProgram program;
    nvrtcCreateProgram(&program, text, argv[1], 0, NULL, NULL);
    nvrtcResult result = nvrtcCompileProgram(program, 0, NULL);
    nvrtcGetProgramLogSize(program, &size);
    char *log = calloc(1, size + 1);
    nvrtcGetProgramLog(program, log);
    fputs(log, stderr);
    int failed = result != NVRTC_SUCCESS || *log;
    nvrtcDestroyProgram(&program);
    free(log);
    free(text);
    return failed;
}
