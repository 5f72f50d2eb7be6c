/* The cuda back end on a GPU, beside a program that has CUDA state of its own, and on the paths
 * that other GPUs take. The argument is a shader whose red counts its frames. */
#include "runtime-viewer/backend/cuda.h"
#include "runtime-viewer/graph/player.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, PITCH = SIDE * 16, FRAMES = 50 };

static const g2c_run_options options = {.backend = "cuda"};
static const char *path;
static Error error;
static _Alignas(16) float picture[SIDE][SIDE][4];
static const g2c_pixels on_host = {picture, PITCH, G2C_RGBA32F, false};

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s %s\n", what, error.status ? error.text : "");
        exit(EXIT_FAILURE);
    }
}

static g2c_frame frame_at(int index) {
    return (g2c_frame){.width = SIDE, .height = SIDE, .index = index};
}

static void require_count(int frames, const char *what) {
    for (size_t y = 0; y < SIDE; y++)
        require(picture[y][y][0] == (float)frames, what);
}

static CUcontext current_context(void) {
    CUcontext context = NULL;
    const Driver *driver = load_driver(&error);
    require(driver && !driver->cuCtxGetCurrent(&context), "asking the driver");
    return context;
}

static void context_stays(void) {
    CUcontext before = current_context();
    g2c_renderer *renderer = g2c_open(path, &options, &error);
    require(renderer && current_context() == before, "the context after opening");
    g2c_frame frame = frame_at(0);
    require(g2c_render(renderer, &frame, &on_host, NULL, &error) && current_context() == before,
            "the context after rendering");
    g2c_close(renderer);
    require(current_context() == before, "the context after closing");
    require_count(1, "one frame");
}

static void streams_come_and_go(void) {
    g2c_pixels pixels = {NULL, PITCH, G2C_RGBA32F, true};
    g2c_renderer *renderer = g2c_open(path, &options, &error);
    require(renderer && !cudaMalloc(&pixels.data, sizeof picture), "opening");
    for (int i = 0; i < FRAMES; i++) {
        cudaStream_t stream = NULL;
        g2c_frame frame = frame_at(i);
        require(!cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) &&
                    g2c_render(renderer, &frame, &pixels, stream, &error) &&
                    !cudaStreamDestroy(stream),
                "rendering on a stream");
    }
    g2c_close(renderer);
    require(!cudaGetLastError() &&
                !cudaMemcpy(picture, pixels.data, sizeof picture, cudaMemcpyDeviceToHost) &&
                !cudaFree(pixels.data),
            "reading back");
    require_count(FRAMES, "frames in order across streams");
}

static void as_a_newer_gpu_with_a_display(void) {
    Shader *shader = shader_read(path, &options, false, &error);
    Backend *backend = backend_open(&options, &error);
    require(shader && backend, "opening");
    int *architecture = &((Cuda *)backend)->info.architecture;
    *architecture = *architecture >= 75 ? 79 : 51; /* no NVRTC knows these, so it makes PTX */
    backend->has_watchdog = true;
    Player *player = player_open(backend, &options, &error);
    require(player && player_set_stage(player, 0, shader, NULL, &error), "loading PTX");
    for (int i = 0; i < 3; i++) {
        g2c_frame frame = frame_at(i);
        require(player_draw(player, &frame, &on_host, &error), "drawing in short launches");
    }
    require_count(3, "frames in short launches");
    player_close(player);
    backend_close(backend);
    shader_free(shader);
}

int main(int count, char **arguments) {
    int devices = 0;
    require(count == 2, "usage: cuda_caller SHADER");
    path = arguments[1];
    require(!cudaGetDeviceCount(&devices) && !current_context(), "starting without a context");
    context_stays();
    require(!cudaSetDevice(devices - 1), "choosing the last device");
    context_stays();
    require(!cudaSetDevice(0), "choosing the first device");
    streams_come_and_go();
    as_a_newer_gpu_with_a_display();
    return EXIT_SUCCESS;
}
