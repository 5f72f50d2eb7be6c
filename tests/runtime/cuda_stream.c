/* Renders a shader into device memory on a stream for many frames. It checks that neither memory
 * grows, and that the last picture equals the one that a second renderer gives the host. */
#include "runtime-viewer/glsl2cuda-run.h"

#include <cuda_runtime_api.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 333,
    HEIGHT = 201,
    PITCH = WIDTH * 16,
    FRAMES = 5000,
    SETTLED = 100,
    SLACK = 1 << 16
};

static g2c_error error;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s %s\n", what, error.status ? error.text : "");
        exit(EXIT_FAILURE);
    }
}

typedef struct Usage {
    long host, device;
} Usage;

static Usage usage(void) {
    size_t free_bytes = 0, total = 0;
    require(!cudaDeviceSynchronize() && !cudaMemGetInfo(&free_bytes, &total), "asking the device");
    struct mallinfo2 heap = mallinfo2();
    return (Usage){(long)(heap.uordblks + heap.hblkhd), (long)(total - free_bytes)};
}

static void play(const char *path, g2c_pixels pixels, cudaStream_t stream) {
    g2c_renderer *renderer = g2c_open(path, &(g2c_run_options){.backend = "cuda"}, &error);
    require(renderer, "opening");
    Usage start = {0}, middle = {0};
    for (int i = 0; i < FRAMES; i++) {
        g2c_frame frame = {.width = WIDTH, .height = HEIGHT, .index = i, .time = i / 60.0};
        require(g2c_render(renderer, &frame, &pixels, stream, &error), "rendering");
        if (i == SETTLED)
            start = usage();
        if (i == FRAMES / 2)
            middle = usage();
    }
    Usage end = usage();
    require(end.host <= start.host + SLACK, "flat host memory");
    /* Other processes count too, but only a leak is sure to show in both halves. */
    require(middle.device <= start.device || end.device <= middle.device, "flat device memory");
    g2c_close(renderer);
}

int main(int count, char **arguments) {
    static _Alignas(16) char direct[HEIGHT][PITCH], copied[HEIGHT][PITCH];
    cudaStream_t stream = NULL;
    void *memory = NULL;
    require(count == 2, "usage: cuda_stream SHADER");
    require(!cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) &&
                !cudaMalloc(&memory, sizeof direct),
            "setting up");
    play(arguments[1], (g2c_pixels){memory, PITCH, G2C_RGBA32F, true}, stream);
    play(arguments[1], (g2c_pixels){copied, PITCH, G2C_RGBA32F, false}, NULL);
    require(!cudaMemcpy(direct, memory, sizeof direct, cudaMemcpyDeviceToHost), "reading back");
    require(memcmp(direct, copied, sizeof direct) == 0, "equal pictures");
    return EXIT_SUCCESS;
}
