/* Turns emitted code into a shared object with the host's C++ compiler, and loads it. */
#include "runtime-viewer/backend/cache.h"
#include "runtime-viewer/backend/cpu.h"
#include "runtime-viewer/base/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Source and object are files in memory, so that an interrupted run leaves nothing behind. */
static const char *const flags[] = {
    "-std=c++17", "-O2", "-march=native", "-fno-math-errno", "-fno-trapping-math", "-w", "-pipe",
    /* A shader is a stranger's code: nothing that it does may be undefined. */
    "-fwrapv", "-fno-strict-aliasing", "-fno-finite-loops", "-fstack-clash-protection",
    /* Leaving out the C++ library makes linking and loading quicker. */
    "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-nodefaultlibs", "-shared", "-fPIC",
    "-fvisibility=hidden", "-o", "/proc/self/fd/1", "-x", "c++", "-", "-lm", "-lc", "-lgcc"};
enum { FLAG_COUNT = sizeof flags / sizeof *flags };

/* What one compilation takes. */
typedef struct Build {
    const char *text;
    const char *fusing; /* the flag for it */
    double seconds;
} Build;

struct Program {
    void *library;
    int file;
    char path[32];
};

void cpu_property(const char *name, char *value, size_t capacity) {
    value[0] = '\0';
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return;
    char line[4096];
    while (!value[0] && fgets(line, sizeof line, file)) {
        const char *colon = strstr(line, ": ");
        if (colon && strncmp(line, name, strlen(name)) == 0)
            snprintf(value, capacity, "%.*s", (int)strcspn(colon + 2, "\n"), colon + 2);
    }
    fclose(file);
}

static const char *compiler(void) {
    const char *chosen = getenv("GLSL2CUDA_CXX");
    return chosen && *chosen ? chosen : "c++";
}

/* Machines with different processors may share a home directory. */
static CacheKey key_for(const Build *build) {
    char x86[4096], arm[4096];
    cpu_property("flags", x86, sizeof x86);
    cpu_property("Features", arm, sizeof arm);
    const char *texts[FLAG_COUNT + 7] = {
        compiler(), x86, arm, build->text, native_header(build->text), build->fusing};
    memcpy(texts + 6, flags, sizeof flags);
    return cache_key(texts);
}

static bool run_compiler(int source, int object, const char *include_dir, const Build *build,
                         Error *error) {
    const char *arguments[FLAG_COUNT + 5] = {compiler(), build->fusing};
    memcpy(arguments + 2, flags, sizeof flags);
    arguments[FLAG_COUNT + 2] = include_dir ? "-I" : NULL;
    arguments[FLAG_COUNT + 3] = include_dir;
    Process process;
    if (!process_start(&process, arguments, source, object,
                       "the cpu back end needs a C++ compiler: install g++, or name one in "
                       "GLSL2CUDA_CXX",
                       error))
        return false;
    if (!process_ends_within(&process, build->seconds)) {
        process_stop_family(&process);
        return fail_compiling_timed_out(build->seconds, error);
    }
    if (process_finish(&process, G2C_BAD_INPUT, error))
        return true;
    return fail(error, G2C_BAD_INPUT, "%s could not compile the shader:\n%s", compiler(),
                error->text);
}

static bool run_compiler_with_header(int source, int object, const Build *build, Error *error) {
    const char *base = getenv("TMPDIR");
    char folder[PATH_MAX], path[PATH_MAX + sizeof HEADER_NAME];
    snprintf(folder, sizeof folder, "%s/glsl2cuda-XXXXXX", base && *base ? base : "/tmp");
    FILE *file = NULL;
    if (mkdtemp(folder)) {
        snprintf(path, sizeof path, "%s/" HEADER_NAME, folder);
        file = fopen(path, "we");
    }
    bool written = file && fputs(g2c_header(), file) >= 0;
    written = file && fclose(file) == 0 && written;
    bool ok = written ? run_compiler(source, object, folder, build, error)
                      : fail(error, G2C_DEVICE_FAILED, "cannot write in %s: %s; set TMPDIR", folder,
                             strerror(errno));
    if (file)
        unlink(path);
    rmdir(folder);
    return ok;
}

static char *make_object(const Build *build, size_t *size, Error *error) {
    const char *text = build->text;
    int source = memory_file(text, strlen(text), error);
    if (source < 0)
        return NULL;
    int object = memory_file("", 0, error);
    char *bytes = NULL;
    if (object >= 0) {
        if (*native_header(text) ? run_compiler_with_header(source, object, build, error)
                                 : run_compiler(source, object, NULL, build, error))
            bytes = descriptor_contents(object, size, error);
        close(object);
    }
    close(source);
    return bytes;
}

static Program *load(const char *bytes, size_t size, Error *error) {
    Program program = {.file = memory_file(bytes, size, error)};
    if (program.file < 0)
        return NULL;
    snprintf(program.path, sizeof program.path, "/proc/self/fd/%d", program.file);
    Program *result = new_zeroed(1, sizeof program, error);
    if (result && (program.library = dlopen(program.path, RTLD_NOW | RTLD_LOCAL))) {
        *result = program;
        return result;
    }
    if (result)
        fail(error, G2C_DEVICE_FAILED, "cannot load the compiled shader: %s", dlerror());
    free(result);
    close(program.file);
    return NULL;
}

Program *cpu_compile(Backend *backend, const g2c_result *const *shaders, size_t count,
                     Error *error) {
    char *source = native_source(shaders, count, error);
    if (!source)
        return NULL;
    Build build = {source, shaders[0]->unfused ? "-ffp-contract=off" : "-ffp-contract=fast",
                   compiling_patience(backend, count)};
    CacheKey key = key_for(&build);
    size_t size = 0;
    char *bytes = cache_load(&key, &size);
    bool cached = bytes != NULL;
    if (!cached)
        bytes = make_object(&build, &size, error);
    Program *program = bytes ? load(bytes, size, error) : NULL;
    if (program && !cached)
        cache_store(&key, bytes, size);
    free(bytes);
    free(source);
    return program;
}

void cpu_free_program(Backend *backend, Program *program) {
    (void)backend;
    dlclose(program->library);
    /* The loader knows a library by its path. While it keeps this one, no other may get the path.
     */
    if (!dlopen(program->path, RTLD_NOW | RTLD_NOLOAD))
        close(program->file);
    free(program);
}

HostKernel *cpu_find_kernel(const Program *program, const char *name, Error *error) {
    HostKernel *kernel = (HostKernel *)dlsym(program->library, name);
    if (!kernel)
        fail(error, G2C_BAD_INPUT, "the compiled shader has no kernel '%s'", name);
    return kernel;
}
