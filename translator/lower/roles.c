/* Tells the runtime what belongs in each uniform. */
#include "translator/lower/lowerer.h"

#include <math.h>
#include <string.h>

static const HostName *host_name_of(const Pass *pass, const g2c_uniform *uniform) {
    for (size_t i = pass->host_names.count; i-- > 0;) {
        const HostName *host = &pass->host_names.items[i];
        if (strcmp(host->name, uniform->name) == 0 &&
            (host->role == G2C_ROLE_CHANNEL) == (uniform->shape != G2C_SHAPE_NONE))
            return host;
    }
    return NULL;
}

static void store(char *components, g2c_scalar scalar, unsigned index, double value) {
    int64_t whole = (int64_t)fmin(fmax(value, INT32_MIN), UINT32_MAX);
    switch (scalar) {
    case G2C_BOOL: components[index] = value != 0; break;
    case G2C_INT:
    case G2C_UINT: memcpy(components + index * 4, &(uint32_t){(uint32_t)whole}, 4); break;
    case G2C_FLOAT: memcpy(components + index * 4, &(float){(float)value}, 4); break;
    case G2C_DOUBLE: memcpy(components + index * 8, &value, 8); break;
    }
}

/* As GLSL's constructors do, one value fills a vector, or a matrix's diagonal. */
static void store_default(const HostName *host, const g2c_uniform *uniform, char *defaults) {
    bool matrix = uniform->rows > 1 && uniform->columns > 1;
    for (unsigned i = 0; i < uniform->rows * uniform->columns; i++) {
        bool filled = host->value_count == 1 && (!matrix || i % uniform->rows == i / uniform->rows);
        if (filled || i < host->value_count)
            store(defaults + uniform->offset, uniform->scalar, i, host->values[filled ? 0 : i]);
    }
}

/* An array takes a run of channels after all the others. */
static void bind_own_sampler(Context *cx, Pass *pass, g2c_uniform *uniform) {
    g2c_input input = pass->own_sampler;
    input.shape = uniform->shape;
    uniform->role = G2C_ROLE_CHANNEL;
    uniform->channel = pass_add_input(cx, pass, uniform->count > 1 ? pass->inputs.count : 0, input);
    for (size_t i = 1; i < uniform->count; i++)
        pass_add_input(cx, pass, pass->inputs.count, input);
}

static void bind_host_name(Pass *pass, const HostName *host, g2c_uniform *uniform, char *defaults) {
    uniform->role = host->role;
    uniform->channel = host->channel;
    if (host->role == G2C_ROLE_CHANNEL)
        pass->inputs.items[host->channel].shape = uniform->shape;
    else
        store_default(host, uniform, defaults);
}

void give_roles(Context *cx, Pass *pass, g2c_uniform *uniforms, void *defaults) {
    for (size_t i = 0; i < pass->info.uniform_count; i++) {
        g2c_uniform *uniform = &uniforms[i];
        const HostName *host = host_name_of(pass, uniform);
        if (uniform->role == G2C_ROLE_VARYING_STEP) {
            if (i > 0 && uniforms[i - 1].role == G2C_ROLE_SURFACE_CORNER)
                uniform->role = G2C_ROLE_SURFACE_STEP;
        } else if (host) {
            bind_host_name(pass, host, uniform, defaults);
        } else if (uniform->shape != G2C_SHAPE_NONE) {
            bind_own_sampler(cx, pass, uniform);
        }
        uniform->name = with_legal_names(cx, uniform->name);
    }
}
