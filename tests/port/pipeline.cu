// Each shader's Pipeline must give the runtime's picture, frame by frame. pipeline.sh makes the
// files. A host compiler builds it over a stand-in for CUDA's runtime, and compares with the cpu
// back end.
#ifdef __CUDACC__
static const bool on_gpu = true;
#else
#include "host-cuda.h"
static const bool on_gpu = false;
#endif

#include "everything.cuh"
#include "fed_back.cuh"
#include "outputs.cuh"
#include "sized.cuh"
#include "tabled.cuh"
#include "unfed.cuh"

#include "files.h"
#include "glsl2cuda-run.h"

#include <stdio.h>

static int failures;

static void expect(bool holds, const char *shader, const char *what) {
    if (!holds)
        printf("%s: %s\n", shader, what);
    failures += !holds;
}

static void load(glsl::input &input, const char *name) {
    glsl::files::array file;
    expect(glsl::files::read_media(name, file) &&
               !input.set({file.bytes.data(), file.width, file.height,
                           file.floats ? GLSL_RGBA32F : GLSL_RGBA8, file.depth}),
           name, "cannot be loaded");
}

static std::vector<float> fetch(const void *pixels, int width, int height) {
    std::vector<float> values(4 * width * height);
    cudaDeviceSynchronize();
    cudaMemcpy(values.data(), pixels, values.size() * sizeof(float), cudaMemcpyDeviceToHost);
    return values;
}

// The size changes on the way, and then the frames start again.
template <class Pipeline>
static void compare(Pipeline &pipeline, const char *path, g2c_level level) {
    static const int frames[][3] = {{64, 36, 0}, {64, 36, 1}, {64, 36, 2}, {50, 41, 3},
                                    {50, 41, 4}, {50, 41, 0}, {50, 41, 1}};
    g2c_run_options options = {};
    g2c_error error;
    options.backend = on_gpu ? "cuda" : "cpu";
    options.translator.level = on_gpu ? level : G2C_LEVEL_PORT;
    g2c_renderer *renderer = g2c_open(path, &options, &error);
    expect(renderer, path, error.text);
    cudaStream_t stream;
    void *pixels;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaDeviceSynchronize();
    cudaMalloc(&pixels, 64 * 41 * 16);
    for (const int *at = frames[0]; renderer && at != frames[6] + 3; at += 3) {
        int width = at[0], height = at[1];
        glsl::frame ours = {width, height, at[2], 1 + at[2] / 8.0, 0.125, {9, 7, 5, -3}, 1e9};
        g2c_frame theirs = {unsigned(width), unsigned(height), at[2], ours.time,
                            0.125,           {9, 7, 5, -3},    1e9};
        glsl::target target = glsl::target::picture(pixels, width, height, GLSL_RGBA32F);
        cudaError_t status = pipeline.render(ours, target, stream);
        expect(!status, path, cudaGetErrorString(status));
        std::vector<float> got = fetch(pixels, width, height);
        cudaMemset(pixels, 0, got.size() * sizeof(float));
        g2c_pixels same = {target.pixels, target.pitch, G2C_RGBA32F, on_gpu};
        expect(g2c_render(renderer, &theirs, &same, nullptr, &error), path, error.text);
        std::vector<float> right = fetch(pixels, width, height);
        int wrong = 0, unlike_first = 0;
        for (size_t i = 0; i < got.size(); i++) {
            wrong += !(fabsf(got[i] - right[i]) < 2e-3f);
            unlike_first += right[i] != right[i % 4];
        }
        snprintf(error.text, sizeof error.text, "%d values differ in frame %d at %dx%d", wrong,
                 at[2], width, height);
        expect(wrong <= 8, path, error.text);
        expect(unlike_first > 0, path, "the picture is flat");
    }
    cudaFree(pixels);
    cudaStreamDestroy(stream);
    g2c_close(renderer);
}

// The shader shows its input's top-left texel, plus a uniform.
static void feed_from_the_device() {
    const float rows[2][12] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    unfed::Pipeline pipeline;
    void *picture, *pixel;
    cudaMalloc(&picture, sizeof rows);
    cudaMalloc(&pixel, 16);
    cudaMemcpy(picture, rows, sizeof rows, cudaMemcpyHostToDevice);
    glsl::frame frame = {1, 1, 0, 0, 0, {}, 0};
    glsl::target target = glsl::target::picture(pixel, 1, 1, GLSL_RGBA32F);
    expect(!pipeline.render(frame, target) &&
               fetch(pixel, 1, 1) == std::vector<float>{10, 10, 10, 11},
           "unfed", "an input without a picture is not black");
    pipeline.image.lift = 20;
    expect(!pipeline.iChannel0_input.set({picture, 2, 2, GLSL_RGBA32F, 1, sizeof rows[0]}) &&
               !pipeline.render(frame, target) &&
               fetch(pixel, 1, 1) == std::vector<float>{21, 22, 23, 24},
           "unfed", "a pitched picture on the device is not read");
    cudaFree(picture);
    cudaFree(pixel);
}

static void refuse_bad_arguments() {
    unfed::Pipeline pipeline;
    char byte = 0;
    glsl::target target = glsl::target::picture(&byte, 2, 1, GLSL_RGBA8);
    for (glsl::picture bad :
         {glsl::picture{nullptr, 1, 1}, {&byte, 0, 1}, {&byte, 1, 1, GLSL_RGBA8, 2}})
        expect(pipeline.iChannel0_input.set(bad) == cudaErrorInvalidValue, "unfed",
               "takes a bad picture");
    for (int width : {0, 1, 20000})
        expect(pipeline.render({width, 1, 0, 0, 0, {}, 0}, target) == cudaErrorInvalidValue,
               "unfed", "takes a frame that does not suit its target");
}

// With an argument, it does only what needs no GPU.
int main(int count, char **) {
    refuse_bad_arguments();
    if (count > 1)
        return failures;
    everything::Pipeline everything;
    load(everything.picture_1, "picture_1.npy");
    load(everything.picture_2, "picture_2.npy");
    load(everything.cubemap_1, "cubemap_1.npy");
    load(everything.volume_1, "volume_1.npy");
    load(everything.keyboard, "keyboard.npy");
    compare(everything, "everything.json", G2C_LEVEL_PORT);
    fed_back::Pipeline fed_back;
    compare(fed_back, "fed_back.frag", G2C_LEVEL_PORT);
    outputs::Pipeline outputs;
    compare(outputs, "outputs.frag", G2C_LEVEL_PORT);
    sized::Pipeline sized;
    compare(sized, "sized.fs", G2C_LEVEL_FAST);
    tabled::Pipeline tabled;
    compare(tabled, "tabled.glsl", G2C_LEVEL_FAST);
    feed_from_the_device();
    return failures > 0;
}
