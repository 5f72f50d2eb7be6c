/* Loads the CUDA driver and NVRTC. */
#include "runtime-viewer/backend/cuda_libraries.h"

#include "config.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

typedef struct Library {
    pthread_once_t once;
    void *handle;
    char problem[512];
} Library;

static Library driver_library = {.once = PTHREAD_ONCE_INIT};
static Library nvrtc_library = {.once = PTHREAD_ONCE_INIT};
static Driver driver;
static Nvrtc nvrtc;

static void *find(Library *library, const char *name) {
    void *function = library->handle ? dlsym(library->handle, name) : NULL;
    if (!function && !library->problem[0])
        snprintf(library->problem, sizeof library->problem, "%s", dlerror());
    return function;
}

/* The headers give some functions a versioned name, through a macro. */
#define SYMBOL(name) #name
#define FIND_IN_DRIVER(name) driver.name = (__typeof__(name) *)find(&driver_library, SYMBOL(name));
#define FIND_IN_NVRTC(name) nvrtc.name = (__typeof__(name) *)find(&nvrtc_library, SYMBOL(name));

static void open_driver(void) {
    driver_library.handle = dlopen("libcuda.so.1", RTLD_LAZY);
    DRIVER_FUNCTIONS(FIND_IN_DRIVER)
}

/* The build's own toolkit comes first, and then whichever the system or the process has. */
static void open_nvrtc(void) {
    static const char *const others[] = {"libnvrtc.so.13", "libnvrtc.so.12"};
    char path[sizeof CUDA_LIBDIR + 32];
    snprintf(path, sizeof path, CUDA_LIBDIR "/libnvrtc.so.%d", CUDA_VERSION / 1000);
    void **handle = &nvrtc_library.handle;
    if (!(*handle = dlopen(path, RTLD_LAZY)))
        *handle = dlopen(path + sizeof CUDA_LIBDIR, RTLD_LAZY);
    for (size_t i = 0; !*handle && i < sizeof others / sizeof *others; i++)
        *handle = dlopen(others[i], RTLD_LAZY);
    NVRTC_FUNCTIONS(FIND_IN_NVRTC)
}

const Driver *load_driver(Error *error) {
    pthread_once(&driver_library.once, open_driver);
    if (!driver_library.problem[0])
        return &driver;
    fail(error, G2C_DEVICE_FAILED, "cannot load the NVIDIA driver: %s", driver_library.problem);
    return NULL;
}

const Nvrtc *load_nvrtc(Error *error) {
    pthread_once(&nvrtc_library.once, open_nvrtc);
    if (!nvrtc_library.problem[0])
        return &nvrtc;
    fail(error, G2C_DEVICE_FAILED,
         "cannot load NVRTC: %s; install the CUDA toolkit, or use --backend cpu",
         nvrtc_library.problem);
    return NULL;
}
