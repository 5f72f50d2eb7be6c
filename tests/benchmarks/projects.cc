// For projects.sh: runs each project's program and the runtime in one process, and compares their
// pictures and their speeds. It takes the place of their write_png().
#include "glsl2cuda-run.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

namespace glsl::files {
static std::vector<unsigned char> saved;

bool write_png(const char *, const unsigned char *pixels, int width, int height, bool) {
    saved.assign(pixels, pixels + size_t(4) * width * height);
    return true;
}
} // namespace glsl::files

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 40 };

struct Trial {
    std::string folder;
    g2c_renderer *renderer;
};

static void open(Trial &trial, const char *media) {
    g2c_run_options options = {};
    g2c_error error;
    options.backend = "cuda";
    options.media_dir = media;
    options.translator.level = trial.folder.back() == '0' ? G2C_LEVEL_PORT : G2C_LEVEL_FAST;
    if (!(trial.renderer = g2c_open((trial.folder + "/shader.json").c_str(), &options, &error)))
        printf("%s: %s\n", trial.folder.c_str(), error.text);
}

// As the project's program does it. Returns the milliseconds a frame.
static float render(g2c_renderer *renderer, std::vector<unsigned char> &picture) {
    char *device;
    cudaEvent_t start, stop;
    cudaMalloc(reinterpret_cast<void **>(&device), picture.size());
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    g2c_pixels pixels = {device + 4 * WIDTH * (HEIGHT - 1), -4 * WIDTH, G2C_RGBA8, true};
    for (int i = 0; i < FRAMES; i++) {
        g2c_frame frame = {WIDTH, HEIGHT, i, 10 + i / 60.0, 1 / 60.0, {}, 0};
        g2c_render(renderer, &frame, &pixels, nullptr, nullptr);
        cudaEventRecord(i ? stop : start);
    }
    float milliseconds = 0;
    cudaMemcpy(picture.data(), device, picture.size(), cudaMemcpyDeviceToHost);
    cudaEventElapsedTime(&milliseconds, start, stop);
    cudaFree(device);
    return milliseconds / (FRAMES - 1);
}

static void measure(const Trial &trial) {
    void *library = dlopen((trial.folder + "/render.so").c_str(), RTLD_NOW);
    auto run = reinterpret_cast<int (*)(int, const char **)>(dlsym(library, "_Z3runiPPc"));
    if (!run || !trial.renderer || chdir(trial.folder.c_str()) != 0)
        return;
    std::vector<unsigned char> right(4 * WIDTH * HEIGHT);
    std::string frames = std::to_string(FRAMES);
    const char *words[] = {"render", "--time", "10", "--frames", frames.c_str()};
    float milliseconds = render(trial.renderer, right);
    g2c_close(trial.renderer);
    printf("%s ", trial.folder.c_str());
    run(5, words);
    int agreeing = 0;
    for (size_t i = 0; i < right.size(); i += 4)
        agreeing += std::equal(&right[i], &right[i + 3], &glsl::files::saved[i],
                               [](int a, int b) { return abs(a - b) <= 2; });
    printf("    the runtime takes %.4f ms, and %.2f%% of the pixels agree\n", milliseconds,
           100.0 * agreeing / (WIDTH * HEIGHT));
    fflush(stdout);
}

// The media's folder, and then the projects' folders as absolute paths.
int main(int count, char **words) {
    std::vector<Trial> trials;
    for (int i = 2; i < count; i++)
        trials.push_back({words[i], nullptr});
    std::atomic<size_t> next{0};
    std::vector<std::thread> threads(std::thread::hardware_concurrency());
    for (std::thread &thread : threads)
        thread = std::thread([&] {
            for (size_t i; (i = next++) < trials.size();)
                open(trials[i], words[1]);
        });
    for (std::thread &thread : threads)
        thread.join();
    for (const Trial &trial : trials)
        measure(trial);
}
