/* Compiles CUDA text for a GPU, with whichever NVRTC the build has. */
#include "runtime-viewer/backend/cache.h"
#include "runtime-viewer/backend/cuda.h"

#include <stdio.h>
#include <stdlib.h>

/* Versions are numbered as in CUDART_VERSION. */
enum { LARGE_PARAMETERS_SINCE = 12010, MINIMAL_SINCE = 12040, CACHE_SINCE = 12090 };
enum { LARGE_PARAMETERS_ARCHITECTURE = 70, SMALL_PARAMETER_BYTES = 4096 };

typedef struct Build {
    const Nvrtc *nvrtc;
    nvrtcProgram program;
    int version, architecture;
    bool makes_ptx, unfused;
    nvrtcResult result;
} Build;

static bool check(const Build *build, nvrtcResult result, Error *error) {
    return result == NVRTC_SUCCESS || fail(error, G2C_DEVICE_FAILED, "NVRTC failed: %s",
                                           build->nvrtc->nvrtcGetErrorString(result));
}

/* A GPU that NVRTC does not know gets the PTX of the nearest older one, for its driver to finish.
 */
static bool choose_target(Build *build, int architecture, Error *error) {
    const Nvrtc *nvrtc = build->nvrtc;
    int major = 0, minor = 0, count = 0;
    if (!check(build, nvrtc->nvrtcVersion(&major, &minor), error) ||
        !check(build, nvrtc->nvrtcGetNumSupportedArchs(&count), error))
        return false;
    int *known = new_zeroed((size_t)count, sizeof *known, error);
    bool ok = known && check(build, nvrtc->nvrtcGetSupportedArchs(known), error);
    for (int i = 0; ok && i < count; i++)
        if (known[i] <= architecture && known[i] > build->architecture)
            build->architecture = known[i];
    free(known);
    build->version = major * 1000 + minor * 10;
    build->makes_ptx = build->architecture != architecture;
    return ok &&
           (build->architecture ||
            fail(
                error, G2C_DEVICE_FAILED,
                "NVRTC %d.%d cannot compile for sm_%d; use an older CUDA toolkit, or --backend cpu",
                major, minor, architecture));
}

static void run_nvrtc(void *job) {
    Build *build = job;
    char target[32];
    snprintf(target, sizeof target, "-arch=%s_%d", build->makes_ptx ? "compute" : "sm",
             build->architecture);
    const char *options[5] = {target, "-w"};
    int count = 2;
    if (build->unfused)
        options[count++] = "--fmad=false";
    if (build->version >= MINIMAL_SINCE)
        options[count++] = "--minimal";
    if (build->version >= CACHE_SINCE) /* its cache would only repeat ours */
        options[count++] = "--no-cache";
    build->result = build->nvrtc->nvrtcCompileProgram(build->program, count, options);
}

static void fail_with_log(const Build *build, Error *error) {
    const Nvrtc *nvrtc = build->nvrtc;
    size_t size = 0;
    char *log = check(build, nvrtc->nvrtcGetProgramLogSize(build->program, &size), error)
                    ? new_zeroed(size, 1, error)
                    : NULL;
    if (log && check(build, nvrtc->nvrtcGetProgramLog(build->program, log), error))
        fail(error, build->result == NVRTC_ERROR_COMPILATION ? G2C_BAD_INPUT : G2C_DEVICE_FAILED,
             "NVRTC could not compile the shader (%s):\n%s",
             nvrtc->nvrtcGetErrorString(build->result), log);
    free(log);
}

static char *take_code(const Build *build, size_t *size, Error *error) {
    if (build->result != NVRTC_SUCCESS) {
        fail_with_log(build, error);
        return NULL;
    }
    const Nvrtc *nvrtc = build->nvrtc;
    nvrtcResult measured = (build->makes_ptx ? nvrtc->nvrtcGetPTXSize
                                             : nvrtc->nvrtcGetCUBINSize)(build->program, size);
    char *code = check(build, measured, error) ? new_zeroed(*size, 1, error) : NULL;
    if (code &&
        check(build,
              (build->makes_ptx ? nvrtc->nvrtcGetPTX : nvrtc->nvrtcGetCUBIN)(build->program, code),
              error))
        return code;
    free(code);
    return NULL;
}

char *cuda_compile(Cuda *cuda, const CudaSource *source, Error *error) {
    char target[32];
    snprintf(target, sizeof target, "sm_%d %d %d", cuda->info.architecture, CUDART_VERSION,
             source->unfused);
    CacheKey key = cache_key((const char *[]){target, source->text, source->header, NULL});
    size_t size = 0;
    char *code = cache_load(&key, &size);
    if (code)
        return code;

    Build build = {.nvrtc = load_nvrtc(error), .unfused = source->unfused};
    if (!build.nvrtc || !choose_target(&build, cuda->info.architecture, error) ||
        !check(&build,
               build.nvrtc->nvrtcCreateProgram(&build.program, source->text, "shader.cu", 1,
                                               &source->header, &source->header_name),
               error) ||
        !compile_in_time(&cuda->base, source->shader_count, run_nvrtc, &build, sizeof build, error))
        return NULL;
    code = take_code(&build, &size, error);
    build.nvrtc->nvrtcDestroyProgram(&build.program);
    if (code)
        cache_store(&key, code, size);
    return code;
}

/* The translator has already held the uniforms to the larger limit. */
static bool check_parameters(const Cuda *cuda, const g2c_result *shader, Error *error) {
    if (cuda->info.architecture >= LARGE_PARAMETERS_ARCHITECTURE &&
        cuda->version >= LARGE_PARAMETERS_SINCE)
        return true;
    size_t room = SMALL_PARAMETER_BYTES - sizeof(CudaTarget) - sizeof(GlslTables);
    for (size_t i = 0; i < shader->pass_count; i++)
        if (shader->passes[i].uniforms_size > room)
            return fail(
                error, G2C_BAD_INPUT,
                "the uniforms take %zu bytes, but only %zu fit: a kernel's parameters end at 4 KB before CUDA 12.1 and before sm_70; pass large tables as textures, or use --backend cpu",
                shader->passes[i].uniforms_size, room);
    return true;
}

char *cuda_compile_shaders(Cuda *cuda, const g2c_result *const *shaders, size_t count,
                           Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!check_parameters(cuda, shaders[i], error))
            return NULL;
    char *text = native_source(shaders, count, error);
    char *code = text ? cuda_compile(cuda,
                                     &(CudaSource){text, HEADER_NAME, native_header(text), count,
                                                   shaders[0]->unfused},
                                     error)
                      : NULL;
    free(text);
    return code;
}
