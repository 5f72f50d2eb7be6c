/* What the cuda back end compiles for each GPU. None of this needs one. */
#include "runtime-viewer/backend/cuda.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARCHITECTURES = 64 };

/* With what older GPUs do differently: shuffles, textures, halves and an index into the uniforms.
 */
static const char shader_text[] =
    "uniform float weights[%d];"
    "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * fwidth(weights[int(p.x)]); }";

static Error error;
static int known[MOST_ARCHITECTURES], known_count;

static void ask_nvrtc(void) {
    setenv("GLSL2CUDA_NO_CACHE", "1", true);
    const Nvrtc *nvrtc = load_nvrtc(&error);
    ck_assert_msg(nvrtc, "%s", error.text);
    nvrtc->nvrtcGetNumSupportedArchs(&known_count);
    ck_assert(known_count > 0 && known_count <= MOST_ARCHITECTURES);
    nvrtc->nvrtcGetSupportedArchs(known);
}

/* Whether it compiles to code that holds `mark` within its first string. */
static bool compiles(int architecture, int version, int weights, const char *mark) {
    char text[sizeof shader_text + 16];
    snprintf(text, sizeof text, shader_text, weights);
    g2c_result *shader =
        g2c_translate("a.glsl", text, strlen(text), &(g2c_options){.standalone = true});
    ck_assert(shader && shader->ok);
    Cuda cuda = {.info.architecture = architecture, .version = version};
    char *code = cuda_compile_shaders(&cuda, (const g2c_result *[]){shader}, 1, &error);
    bool marked = code && strstr(code, mark);
    free(code);
    g2c_free(shader);
    return marked;
}

START_TEST(each_known_gpu_gets_a_cubin) {
    for (int i = 0; i < known_count; i++)
        ck_assert_msg(compiles(known[i], CUDART_VERSION, 4, "\177ELF"), "sm_%d: %s", known[i],
                      error.text);
    Cuda cuda = {.info.architecture = known[0]};
    char *helpers = cuda_compile_helpers(&cuda, &error);
    ck_assert_msg(helpers, "%s", error.text);
    free(helpers);
}
END_TEST

START_TEST(the_oldest_and_newest_gpus_get_batches) {
    char source[sizeof shader_text + 16];
    snprintf(source, sizeof source, shader_text, 4);
    g2c_result *plain = g2c_translate("a.glsl", source, strlen(source),
                                      &(g2c_options){.standalone = true, .level = G2C_LEVEL_FAST});
    ck_assert(plain && plain->ok);
    char *batched = new_text(&error, "#define GLSL_BATCHED\n%s", plain->text);
    for (int i = 0; i < known_count; i += known_count - 1) {
        Cuda cuda = {.info.architecture = known[i], .version = CUDART_VERSION};
        char *code = cuda_compile(&cuda, &(CudaSource){batched, HEADER_NAME, "", 1, false}, &error);
        ck_assert_msg(code, "sm_%d: %s", known[i], error.text);
        free(code);
    }
    free(batched);
    g2c_free(plain);
}
END_TEST

START_TEST(a_newer_gpu_gets_the_nearest_ptx) {
    char newest[32];
    snprintf(newest, sizeof newest, ".target sm_%d\n", known[known_count - 1]);
    ck_assert_msg(compiles(990, CUDART_VERSION, 4, newest), "%s", error.text);
    ck_assert_msg(compiles(85, CUDART_VERSION, 4, ".target sm_80\n"), "%s", error.text);
}
END_TEST

START_TEST(an_older_gpu_is_named) {
    ck_assert_msg(cuda_device_check(&(DeviceInfo){.architecture = known[0]}, &error), "%s",
                  error.text);
    ck_assert(!cuda_device_check(&(DeviceInfo){.name = "Tesla K80", .architecture = 37}, &error));
    ck_assert(error.status == G2C_DEVICE_FAILED && strstr(error.text, "Tesla K80 is sm_37"));
    ck_assert(!compiles(37, CUDART_VERSION, 4, "") && strstr(error.text, "sm_37"));
}
END_TEST

START_TEST(uniforms_fit_or_the_limit_is_named) {
    int weights = 1024;
    while (!compiles(known[0], 12000, weights, "")) {
        ck_assert_msg(error.status == G2C_BAD_INPUT && strstr(error.text, "end at 4 KB"), "%s",
                      error.text);
        weights--;
    }
    ck_assert(weights > 900 && weights < 1024);
    ck_assert(!compiles(61, CUDART_VERSION, 7000, "") && strstr(error.text, "end at 4 KB"));
    ck_assert(compiles(75, CUDART_VERSION, 7000, "") == (CUDART_VERSION >= 12010));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, ask_nvrtc, NULL);
    tcase_add_test(tests, each_known_gpu_gets_a_cubin);
    tcase_add_test(tests, the_oldest_and_newest_gpus_get_batches);
    tcase_add_test(tests, a_newer_gpu_gets_the_nearest_ptx);
    tcase_add_test(tests, an_older_gpu_is_named);
    tcase_add_test(tests, uniforms_fit_or_the_limit_is_named);
}
