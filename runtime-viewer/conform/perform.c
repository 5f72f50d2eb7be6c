/* Carries out the steps of one case, in a picture in host memory. */
#include "runtime-viewer/conform/run.h"
#include "runtime-viewer/graph/uniforms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Performance {
    const Case *test;
    Backend *backend;
    Kernel *kernel;
    Outcome *outcome;
    void *uniforms;
    float (*pixels)[4];
} Performance;

/* "B.x" of instance 3 is "B[3].x", or perhaps "B[1][1].x". */
static const g2c_uniform *find_in_block_array(const g2c_pass *pass, const Step *step,
                                              size_t *element) {
    size_t length = strcspn(step->uniform, ".");
    unsigned seen = 0;
    for (size_t i = 0; i < pass->uniform_count; i++) {
        g2c_uniform member = pass->uniforms[i];
        if (!member.block || strncmp(member.name, step->uniform, length) != 0 ||
            member.name[length] != '[')
            continue;
        member.name += strcspn(member.name, ".");
        g2c_pass alone = {.uniforms = &member, .uniform_count = 1};
        if (uniform_find(&alone, step->uniform + length, element) && seen++ == step->instance)
            return &pass->uniforms[i];
    }
    return NULL;
}

static void set_uniform(Performance *p, const Step *step) {
    size_t element = 0;
    const g2c_uniform *uniform = uniform_find(p->kernel->pass, step->uniform, &element);
    if (!uniform)
        uniform = find_in_block_array(p->kernel->pass, step, &element);
    if (uniform)
        uniform_store(uniform, element, p->uniforms, step->values.items, step->values.count);
    else
        settle(p->outcome, VERDICT_FAILED, "the shader has no uniform '%s'", step->uniform);
}

static void clear(Performance *p, const double *color) {
    for (size_t i = 0; i < (size_t)p->test->width * p->test->height; i++)
        for (int channel = 0; channel < 4; channel++)
            p->pixels[i][channel] = (float)color[channel];
}

static void draw(Performance *p, Region region) {
    Pixels picture = pixels_bottom_first(p->pixels, G2C_RGBA32F, p->test->width);
    Draw draw = {.kernel = p->kernel,
                 .uniforms = p->uniforms,
                 .width = p->test->width,
                 .height = p->test->height,
                 .region = region,
                 .pixels = pixels_offset(picture, region.x, region.y)};
    Error error;
    if (region.width && region.height && !p->backend->ops->draw(p->backend, &draw, &error))
        settle(p->outcome, VERDICT_FAILED, "%s", error.text);
}

static void describe_color(char *text, size_t size, const double *color, unsigned channels) {
    size_t length = 0;
    for (unsigned i = 0; i < channels; i++)
        length += (size_t)snprintf(text + length, size - length, "%s%.9g", i ? ", " : "", color[i]);
}

static void probe_pixel(Performance *p, const Step *step, unsigned x, unsigned y) {
    Probe probe = step->probe;
    double actual[4];
    bool right = true;
    for (unsigned i = 0; i < probe.channels; i++) {
        double value = p->pixels[(size_t)y * p->test->width + x][i];
        actual[i] = !probe.clamped ? value : value > 0 ? value < 1 ? value : 1 : 0;
        right &= actual[i] == step->color[i] ||
                 fabs(actual[i] - step->color[i]) <=
                     probe.absolute + probe.relative * fabs(step->color[i]);
    }
    if (right)
        return;
    char place[64], wanted[128], got[128];
    snprintf(place, sizeof place, "pixel (%u, %u)", x, y);
    describe_color(wanted, sizeof wanted, step->color, probe.channels);
    describe_color(got, sizeof got, actual, probe.channels);
    settle(p->outcome, VERDICT_FAILED, "%s: expected (%s), got (%s)",
           probe.label ? probe.label : place, wanted, got);
}

static void probe(Performance *p, const Step *step) {
    Region region = step->region;
    for (unsigned y = region.y; y < region.y + region.height; y++)
        for (unsigned x = region.x; x < region.x + region.width && !p->outcome->verdict; x++)
            probe_pixel(p, step, x, y);
}

static void perform_steps(Performance *p) {
    const g2c_pass *pass = p->kernel->pass;
    if (pass->uniforms_size)
        memcpy(p->uniforms, pass->defaults, pass->uniforms_size);
    uniforms_store_frame(pass, p->uniforms,
                         &(g2c_frame){.width = p->test->width, .height = p->test->height});
    FOR_EACH (step, p->test->steps) {
        switch (step->kind) {
        case STEP_SET: set_uniform(p, step); break;
        case STEP_CLEAR: clear(p, step->color); break;
        case STEP_DRAW: draw(p, step->region); break;
        case STEP_PROBE: probe(p, step); break;
        }
        if (p->outcome->verdict != VERDICT_PENDING)
            return;
    }
    p->outcome->verdict = VERDICT_PASSED;
}

void case_perform(const Case *test, Backend *backend, Kernel *kernel, Outcome *outcome) {
    Error error;
    Performance p = {.test = test, .backend = backend, .kernel = kernel, .outcome = outcome};
    p.uniforms = new_zeroed(kernel->pass->uniforms_size, 1, &error);
    p.pixels = new_zeroed((size_t)test->width * test->height, sizeof *p.pixels, &error);
    if (p.uniforms && p.pixels)
        perform_steps(&p);
    else
        settle(outcome, VERDICT_FAILED, "%s", error.text);
    free(p.pixels);
    free(p.uniforms);
}
