/* Two threads render one shader at different times, each with a renderer of its own. Every picture
 * must be the one that the renderer gave while it was alone. */
#include "runtime-viewer/glsl2cuda-run.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 32, PITCH = WIDTH * 16, ROUNDS = 50 };

typedef struct Painter {
    g2c_renderer *renderer;
    double time;
    _Alignas(16) char alone[HEIGHT][PITCH], together[HEIGHT][PITCH];
    g2c_error error;
} Painter;

static void require(const Painter *painter, bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s %s\n", what, painter->error.text);
        exit(EXIT_FAILURE);
    }
}

static void paint(Painter *painter, void *picture) {
    g2c_frame frame = {.width = WIDTH, .height = HEIGHT, .time = painter->time};
    g2c_pixels pixels = {picture, PITCH, G2C_RGBA32F, false};
    require(painter, g2c_render(painter->renderer, &frame, &pixels, NULL, &painter->error),
            "rendering");
}

static void *keep_painting(void *argument) {
    Painter *painter = argument;
    for (int i = 0; i < ROUNDS; i++) {
        paint(painter, painter->together);
        require(painter, memcmp(painter->alone, painter->together, sizeof painter->alone) == 0,
                "the same picture");
    }
    return NULL;
}

int main(int count, char **arguments) {
    static Painter painters[] = {{.time = 1.3}, {.time = 2.9}};
    require(painters, count == 3, "usage: two_renderers BACKEND SHADER");
    for (Painter *each = painters; each < painters + 2; each++) {
        each->renderer =
            g2c_open(arguments[2], &(g2c_run_options){.backend = arguments[1]}, &each->error);
        require(each, each->renderer, "opening");
        require(each, g2c_reflection(each->renderer)->passes->frame_tables.kernel, "having tables");
        paint(each, each->alone);
    }
    require(painters, memcmp(painters[0].alone, painters[1].alone, sizeof painters->alone) != 0,
            "different pictures");
    pthread_t other;
    require(painters, !pthread_create(&other, NULL, keep_painting, &painters[1]), "starting");
    keep_painting(&painters[0]);
    pthread_join(other, NULL);
    g2c_close(painters[0].renderer);
    g2c_close(painters[1].renderer);
    return EXIT_SUCCESS;
}
