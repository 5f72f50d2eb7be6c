/* Opens the shader that the first argument names, renders it, and prints the middle pixel. */
#include <glsl2cuda-run.h>

#include <stdio.h>

enum { WIDTH = 65, HEIGHT = 37 };

int main(int argc, char **argv) {
    static float picture[HEIGHT][WIDTH][4];
    g2c_pixels pixels = {.data = picture, .pitch = sizeof picture[0], .format = G2C_RGBA32F};
    g2c_frame frame = {.width = WIDTH, .height = HEIGHT, .time = 1.5707963};
    g2c_error error;

    g2c_renderer *renderer = g2c_open(argc > 1 ? argv[1] : "rings.glsl", NULL, &error);
    bool ok = renderer && g2c_set_uniform(renderer, "tint", (double[]){1, 0.5, 0.25}, 3, &error) &&
              g2c_render(renderer, &frame, &pixels, NULL, &error);
    g2c_close(renderer);
    if (!ok) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    const float *middle = picture[HEIGHT / 2][WIDTH / 2];
    printf("%.3f %.3f %.3f %.3f\n", middle[0], middle[1], middle[2], middle[3]);
    return 0;
}
