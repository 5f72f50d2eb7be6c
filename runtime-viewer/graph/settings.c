/* The values that a user has given to uniforms. */
#include "runtime-viewer/graph/settings.h"

#include "runtime-viewer/graph/uniforms.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void setting_free(Setting *setting) {
    free(setting->name);
    free(setting->values);
}

void settings_forget(Settings *settings, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < settings->count; i++) {
        if (strcmp(settings->items[i].name, name) == 0)
            setting_free(&settings->items[i]);
        else
            settings->items[kept++] = settings->items[i];
    }
    settings->count = kept;
}

bool settings_put(Settings *settings, const char *name, const double *values, size_t count,
                  Error *error) {
    Setting *items = reallocarray(settings->items, settings->count + 1, sizeof *items);
    if (items)
        settings->items = items;
    Setting setting = {strdup(name), new_zeroed(count, sizeof *values, error), count};
    if (!items || !setting.name || !setting.values) {
        setting_free(&setting);
        return fail_out_of_memory(error);
    }
    memcpy(setting.values, values, count * sizeof *values);
    settings_forget(settings, name);
    items[settings->count++] = setting;
    return true;
}

void settings_free(Settings *settings) {
    for (size_t i = 0; i < settings->count; i++)
        setting_free(&settings->items[i]);
    free(settings->items);
    *settings = (Settings){0};
}

static bool holds(g2c_scalar type, double value) {
    switch (type) {
    case G2C_BOOL: return value == 0 || value == 1;
    case G2C_INT: return value == floor(value) && value >= INT32_MIN && value <= INT32_MAX;
    case G2C_UINT: return value == floor(value) && value >= 0 && value <= UINT32_MAX;
    case G2C_FLOAT:
    case G2C_DOUBLE: break;
    }
    return true;
}

static bool is_splat(const g2c_uniform *uniform, size_t count) {
    return count == 1 && (uniform->rows == 1 || uniform->columns == 1);
}

bool setting_check_count(const g2c_uniform *uniform, size_t element, size_t count, Error *error) {
    size_t components = uniform_components(uniform), room = uniform->count - element;
    if (is_splat(uniform, count) ||
        (count && count % components == 0 && count / components <= room))
        return true;
    return room == 1
               ? fail(error, G2C_BAD_INPUT, "'%s' is a %s and takes %zu value%s, not %zu",
                      uniform->name, uniform->type, components, components == 1 ? "" : "s", count)
               : fail(error, G2C_BAD_INPUT,
                      "'%s' takes %zu value%s for each of up to %zu elements, not %zu",
                      uniform->name, components, components == 1 ? "" : "s", room, count);
}

bool setting_check_value(const g2c_uniform *uniform, double value, Error *error) {
    return holds(uniform->scalar, value) ||
           fail(error, G2C_BAD_INPUT, "'%s' has the type %s, which cannot hold %.10g",
                uniform->name, uniform->type, value);
}

bool setting_check(const g2c_uniform *uniform, size_t element, const double *values, size_t count,
                   Error *error) {
    if (uniform->shape != G2C_SHAPE_NONE)
        return fail(error, G2C_BAD_INPUT, "'%s' is a %s; give it a file with --channel%u",
                    uniform->name, uniform->type, uniform->channel + (unsigned)element);
    bool ok = setting_check_count(uniform, element, count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = setting_check_value(uniform, values[i], error);
    return ok;
}

void settings_apply(const Settings *settings, const g2c_pass *pass, void *uniforms) {
    Error ignored;
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        const double *values = setting->values;
        size_t element = 0;
        const g2c_uniform *uniform = uniform_find(pass, setting->name, &element);
        if (!uniform || !setting_check(uniform, element, values, setting->count, &ignored))
            continue;
        if (is_splat(uniform, setting->count))
            uniform_store_vector(uniform, element, uniforms,
                                 (Vector){{*values, *values, *values, *values}});
        else
            uniform_store(uniform, element, uniforms, values, setting->count);
        /* An `in` variable that the user sets is the same at every pixel. */
        if (uniform_step(pass, uniform))
            uniform_store_vector(uniform_step(pass, uniform), 0, uniforms, (Vector){{0}});
    }
}
