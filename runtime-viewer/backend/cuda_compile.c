/* Compiles CUDA text to a cubin. NVRTC is large, so it is loaded only when the cache misses. */
#include "config.h"
#include "runtime-viewer/backend/cache.h"
#include "runtime-viewer/backend/cuda.h"

#include <dlfcn.h>
#include <nvrtc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define NVRTC_FUNCTIONS(X)                                                                         \
    X(CreateProgram)                                                                               \
    X(CompileProgram)                                                                              \
    X(DestroyProgram)                                                                              \
    X(GetProgramLogSize)                                                                           \
    X(GetProgramLog)                                                                               \
    X(GetCUBINSize)                                                                                \
    X(GetCUBIN)                                                                                    \
    X(GetErrorString)

static struct {
#define DECLARE(name) __typeof__(nvrtc##name) *(name);
    NVRTC_FUNCTIONS(DECLARE)
    char problem[512];
} nvrtc;

static void *find(void *library, const char *name) {
    void *function = library ? dlsym(library, name) : NULL;
    if (!function && !nvrtc.problem[0])
        snprintf(nvrtc.problem, sizeof nvrtc.problem, "%s", dlerror());
    return function;
}

static void load_nvrtc(void) {
    char name[32], path[sizeof CUDA_LIBDIR + sizeof name];
    snprintf(name, sizeof name, "libnvrtc.so.%d", CUDART_VERSION / 1000);
    snprintf(path, sizeof path, CUDA_LIBDIR "/%s", name);
    void *library = dlopen(path, RTLD_LAZY);
    if (!library)
        library = dlopen(name, RTLD_LAZY);
#define FIND(name) nvrtc.name = (__typeof__(nvrtc.name))find(library, "nvrtc" #name);
    NVRTC_FUNCTIONS(FIND)
}

static bool check(nvrtcResult result, Error *error) {
    return result == NVRTC_SUCCESS ||
           fail(error, G2C_DEVICE_FAILED, "NVRTC failed: %s", nvrtc.GetErrorString(result));
}

static void fail_with_log(nvrtcProgram program, nvrtcResult result, Error *error) {
    size_t size = 0;
    char *log =
        check(nvrtc.GetProgramLogSize(program, &size), error) ? new_zeroed(size, 1, error) : NULL;
    if (log && check(nvrtc.GetProgramLog(program, log), error))
        fail(error, result == NVRTC_ERROR_COMPILATION ? G2C_BAD_INPUT : G2C_DEVICE_FAILED,
             "NVRTC could not compile the shader (%s):\n%s", nvrtc.GetErrorString(result), log);
    free(log);
}

static char *build(nvrtcProgram program, const char *const *options, int option_count, size_t *size,
                   Error *error) {
    nvrtcResult result = nvrtc.CompileProgram(program, option_count, options);
    if (result != NVRTC_SUCCESS) {
        fail_with_log(program, result, error);
        return NULL;
    }
    char *cubin =
        check(nvrtc.GetCUBINSize(program, size), error) ? new_zeroed(*size, 1, error) : NULL;
    if (cubin && check(nvrtc.GetCUBIN(program, cubin), error))
        return cubin;
    free(cubin);
    return NULL;
}

char *cuda_compile(int architecture, const char *source, const char *header_name,
                   const char *header, Error *error) {
    char target[32], version[16];
    snprintf(target, sizeof target, "-arch=sm_%d", architecture);
    snprintf(version, sizeof version, "%d", CUDART_VERSION);
    CacheKey key = cache_key((const char *[]){target, version, source, header, NULL});
    size_t size = 0;
    char *cubin = cache_load(&key, &size);
    if (cubin)
        return cubin;

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_nvrtc);
    if (nvrtc.problem[0]) {
        fail(error, G2C_DEVICE_FAILED,
             "cannot load NVRTC: %s; install the CUDA toolkit, or use --backend cpu",
             nvrtc.problem);
        return NULL;
    }
    nvrtcProgram program = NULL;
    if (!check(nvrtc.CreateProgram(&program, source, "shader.cu", 1, &header, &header_name), error))
        return NULL;
    /* The driver's own cache would only repeat ours. */
    const char *const options[] = {target, "--no-cache", "--minimal", "-w"};
    cubin = build(program, options, sizeof options / sizeof *options, &size, error);
    nvrtc.DestroyProgram(&program);
    if (cubin)
        cache_store(&key, cubin, size);
    return cubin;
}
