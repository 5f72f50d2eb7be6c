/* A result's reflection as JSON, for hosts in other languages. docs/translator.md describes it. */
#include "translator/project/pass.h"

#include <jansson.h>
#include <math.h>
#include <stdint.h>

static const char *const scalar_names[] = {"bool", "int", "uint", "float", "double"};
static const char *const shape_names[] = {NULL, "1d", "2d", "3d", "cube", "rect"};
static const char *const filter_names[] = {"nearest", "linear", "mipmap"};
static const char *const wrap_names[] = {"repeat", "clamp", "mirror"};
static const char *const row_names[] = {NULL, "spectrum", "wave"};
static const char *const pass_kind_names[] = {"sound", "buffer", "cube", "image"};

static const char *input_kind_name(g2c_input_kind kind) {
    switch (kind) {
    case G2C_INPUT_NONE: return "none";
    case G2C_INPUT_PICTURE: return "picture";
    case G2C_INPUT_CUBEMAP: return "cubemap";
    case G2C_INPUT_VOLUME: return "volume";
    case G2C_INPUT_VIDEO: return "video";
    case G2C_INPUT_MUSIC: return "music";
    case G2C_INPUT_KEYBOARD: return "keyboard";
    case G2C_INPUT_WEBCAM: return "webcam";
    case G2C_INPUT_MICROPHONE: return "microphone";
    case G2C_INPUT_MUSIC_STREAM: return "music-stream";
    case G2C_INPUT_PASS: return "pass";
    }
    return NULL;
}

/* JSON has no infinity and no NaN. */
static json_t *real_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *component_json(const void *components, g2c_scalar scalar, unsigned i) {
    switch (scalar) {
    case G2C_BOOL: return json_boolean(((const bool *)components)[i]);
    case G2C_INT: return json_integer(((const int32_t *)components)[i]);
    case G2C_UINT: return json_integer(((const uint32_t *)components)[i]);
    case G2C_FLOAT: return real_or_null(((const float *)components)[i]);
    case G2C_DOUBLE: return real_or_null(((const double *)components)[i]);
    }
    return NULL;
}

/* Every component of every element, or NULL where all are zero. */
static json_t *default_json(const g2c_pass *pass, const g2c_uniform *uniform) {
    json_t *values = json_array();
    bool zero = true;
    for (size_t element = 0; element < uniform->count; element++) {
        const char *components =
            (const char *)pass->defaults + uniform->offset + element * uniform->stride;
        for (unsigned i = 0; i < uniform->rows * uniform->columns; i++) {
            json_t *value = component_json(components, uniform->scalar, i);
            zero &=
                json_is_false(value) || (json_is_number(value) && json_number_value(value) == 0);
            json_array_append_new(values, value);
        }
    }
    if (!zero)
        return values;
    json_decref(values);
    return NULL;
}

static json_t *flag(bool set) {
    return set ? json_true() : NULL;
}

static json_t *integer_if(bool present, size_t value) {
    return present ? json_integer((json_int_t)value) : NULL;
}

static json_t *uniform_json(const g2c_pass *pass, const g2c_uniform *uniform) {
    bool sampler = uniform->shape != G2C_SHAPE_NONE;
    bool of_channel = uniform->role == G2C_ROLE_CHANNEL || uniform->role == G2C_ROLE_CHANNEL_TIME ||
                      uniform->role == G2C_ROLE_CHANNEL_RESOLUTION;
    return json_pack("{ss ss ss si si sI sI sI ss sb so* so* ss* so* so* so* ss*}", "name",
                     uniform->name, "type", uniform->type, "scalar", scalar_names[uniform->scalar],
                     "rows", uniform->rows, "columns", uniform->columns, "count",
                     (json_int_t)uniform->count, "offset", (json_int_t)uniform->offset, "stride",
                     (json_int_t)uniform->stride, "role", role_name(uniform->role), "used",
                     uniform->used, "channel", integer_if(of_channel, uniform->channel), "default",
                     sampler ? NULL : default_json(pass, uniform), "shape",
                     shape_names[uniform->shape], "layered", flag(uniform->layered), "shadow",
                     flag(uniform->shadow), "varying", flag(uniform->varying), "block",
                     uniform->block);
}

/* A path that is not UTF-8 is left out. */
static json_t *input_json(const g2c_input *input, size_t channel) {
    bool from_pass = input->kind == G2C_INPUT_PASS;
    return json_pack(
        "{sI ss ss* so* so* so* ss ss sb so* so* ss* ss*}", "channel", (json_int_t)channel, "kind",
        input_kind_name(input->kind), "shape", shape_names[input->shape], "path",
        json_string(input->path), "pass", integer_if(from_pass, input->pass), "output",
        integer_if(from_pass, input->output), "filter", filter_names[input->filter], "wrap",
        wrap_names[input->wrap], "vflip", input->vflip, "red_only", flag(input->red_only), "srgb",
        flag(input->srgb), "rows", row_names[input->rows], "name", input->name);
}

static bool is_read(const g2c_pass *pass, size_t channel) {
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        if (uniform->role == G2C_ROLE_CHANNEL && channel - uniform->channel < uniform->count)
            return true;
    }
    return false;
}

static json_t *tables_json(const g2c_tables *tables) {
    if (!tables->kernel)
        return NULL;
    return json_pack("{ss sI si}", "kernel", tables->kernel, "bytes", (json_int_t)tables->bytes,
                     "entries", tables->entries);
}

static json_t *pass_json(const g2c_pass *pass) {
    json_t *uniforms = json_array(), *inputs = json_array(), *outputs = json_array();
    for (size_t i = 0; i < pass->uniform_count; i++)
        json_array_append_new(uniforms, uniform_json(pass, &pass->uniforms[i]));
    for (size_t i = 0; i < pass->input_count; i++)
        if (pass->inputs[i].kind != G2C_INPUT_NONE || is_read(pass, i))
            json_array_append_new(inputs, input_json(&pass->inputs[i], i));
    for (size_t i = 0; i < pass->output_count; i++) {
        const g2c_output *output = &pass->outputs[i];
        json_array_append_new(outputs, json_pack("{ss ss si}", "name", output->name, "type",
                                                 output->type, "location", output->location));
    }
    return json_pack("{ss ss ss* ss* sI so so so ss* ss* so* si sb sb so* so*}", "name", pass->name,
                     "kind", pass_kind_names[pass->kind], "namespace", pass->name_space, "kernel",
                     pass->kernel, "uniforms_size", (json_int_t)pass->uniforms_size, "uniforms",
                     uniforms, "inputs", inputs, "outputs", outputs, "width", pass->width, "height",
                     pass->height, "eight_bit", flag(pass->eight_bit), "rows_per_thread",
                     pass->rows_per_thread, "uses_derivatives", pass->uses_derivatives, "discards",
                     pass->discards, "frame_tables", tables_json(&pass->frame_tables),
                     "lasting_tables", tables_json(&pass->lasting_tables));
}

char *g2c_reflect_json(const g2c_result *result) {
    json_t *passes = json_array();
    for (size_t i = 0; i < result->pass_count; i++)
        json_array_append_new(passes, pass_json(&result->passes[i]));
    json_t *root = json_pack("{ss* ss* ss* ss* sb so}", "dialect", result->dialect, "title",
                             result->title, "author", result->author, "id", result->id, "opaque",
                             result->opaque, "passes", passes);
    /* Nine digits give every float back exactly. */
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(root);
    return text;
}
