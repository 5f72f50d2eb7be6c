/* A stage that is written in CUDA, made to look like a translated shader. */
#include "runtime-viewer/graph/hand_written.h"

#include "compat-header/abi.h"
#include "runtime-viewer/base/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in stage_head.cuh. */
typedef struct StageUniforms {
    GlslSampler iChannel0, iChannel1, iChannel2, iChannel3;
    float iMouse[4], iDate[4], iResolution[3], iTime, iTimeDelta;
    int iFrame;
} StageUniforms;

#define UNIFORM(field, type_name, scalar_type, size, its_role)                                     \
    .name = #field, .type = (type_name), .scalar = (scalar_type), .rows = (size), .columns = 1,    \
    .count = 1, .offset = offsetof(StageUniforms, field), .role = (its_role), .used = true
#define SAMPLER(n)                                                                                 \
    UNIFORM(iChannel##n, "sampler2D", G2C_FLOAT, 1, G2C_ROLE_CHANNEL), .shape = G2C_SHAPE_2D,      \
                                                                       .channel = (n)
#define INPUT                                                                                      \
    .shape = G2C_SHAPE_2D, .filter = G2C_FILTER_LINEAR, .wrap = G2C_WRAP_CLAMP, .vflip = true

static const g2c_uniform uniforms[] = {
    {SAMPLER(0)},
    {SAMPLER(1)},
    {SAMPLER(2)},
    {SAMPLER(3)},
    {UNIFORM(iMouse, "vec4", G2C_FLOAT, 4, G2C_ROLE_MOUSE)},
    {UNIFORM(iDate, "vec4", G2C_FLOAT, 4, G2C_ROLE_DATE)},
    {UNIFORM(iResolution, "vec3", G2C_FLOAT, 3, G2C_ROLE_RESOLUTION)},
    {UNIFORM(iTime, "float", G2C_FLOAT, 1, G2C_ROLE_TIME)},
    {UNIFORM(iTimeDelta, "float", G2C_FLOAT, 1, G2C_ROLE_TIME_DELTA)},
    {UNIFORM(iFrame, "int", G2C_INT, 1, G2C_ROLE_FRAME)},
};
static const g2c_input inputs[G2C_CHANNEL_COUNT] = {{INPUT}, {INPUT}, {INPUT}, {INPUT}};
static const g2c_output output = {"color", "vec4", 0};
static const StageUniforms defaults;

static const g2c_pass pass = {
    .kind = G2C_PASS_IMAGE,
    .name = "Image",
    .kernel = "hand_written_stage",
    .uniforms = uniforms,
    .uniform_count = sizeof uniforms / sizeof *uniforms,
    .defaults = &defaults,
    .uniforms_size = sizeof defaults,
    .inputs = inputs,
    .input_count = G2C_CHANNEL_COUNT,
    .outputs = &output,
    .output_count = 1,
    .uses_derivatives = true,
    .discards = true,
};

/* The compiler's messages then name the user's file and lines. */
static void put_line_directive(FILE *stream, const char *path) {
    fputs("#line 1 \"", stream);
    for (const char *c = path; *c; c++)
        fputc(*c == '"' || *c == '\\' || (unsigned char)*c < ' ' ? '_' : *c, stream);
    fputs("\"\n", stream);
}

g2c_result *hand_written_result(const char *path, const char *text, bool exact_math, Error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *block = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&block, &size);
    if (stream) {
        fwrite(&(g2c_result){0}, sizeof(g2c_result), 1, stream);
        fprintf(stream, "%s%s", exact_math ? "#define GLSL_MATH_EXACT\n" : "",
                embedded_stage_head_cuh);
        put_line_directive(stream, path);
        fprintf(stream, "%s\n%s", text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0),
                embedded_stage_tail_cuh);
    }
    if (!stream || fclose(stream) != 0 || !block) {
        free(block);
        fail_out_of_memory(error);
        return NULL;
    }
    g2c_result *result = (g2c_result *)(void *)block;
    *result = (g2c_result){.ok = true,
                           .text = block + sizeof *result,
                           .text_size = size - sizeof *result,
                           .dialect = "cuda",
                           .opaque = true,
                           .shader_count = 1,
                           .passes = &pass,
                           .pass_count = 1};
    return result;
}
