/* Draws one shader on two back ends, and measures the difference. */
#include "runtime-viewer/compare/comparison.h"

#include <stdlib.h>
#include <string.h>

const char *const verdict_names[] = {"same", "different", "failed", "skipped"};

size_t strip_bytes(const Arguments *arguments) {
    return pixel_size(G2C_RGBA8) * PANEL_COUNT * arguments->width * arguments->height;
}

static Pixels panel(const Arguments *arguments, void *strip, unsigned which) {
    Pixels all =
        pixels_top_first(strip, G2C_RGBA8, PANEL_COUNT * arguments->width, arguments->height);
    return pixels_offset(all, which * arguments->width, 0);
}

static bool play(const Arguments *arguments, Backend *backend, Shader *shader, Pixels pixels,
                 Comparison *comparison) {
    Error *error = &comparison->error;
    Player *player = open_player(arguments, backend, &shader, 1, error);
    unsigned count = arguments->frames ? arguments->frames : 1;
    comparison->fatal = player && !check_out(arguments, &shader, 1, player, error);
    bool ok = player && !comparison->fatal;
    for (unsigned i = 0; ok && i < count; i++) {
        g2c_frame frame = frame_at(arguments, i);
        ok = player_draw(player, &frame, i + 1 == count ? &pixels : NULL, error);
    }
    player_close(player);
    return ok;
}

static bool draw_side(const Arguments *arguments, Shader *shader, void *strip, unsigned side,
                      Comparison *comparison) {
    g2c_run_options driver = {.backend = "gl", .timeout = arguments->run.timeout};
    Backend *backend =
        backend_open(side == PANEL_OURS ? &arguments->run : &driver, &comparison->error);
    if (!backend) {
        comparison->fatal = true;
        return false;
    }
    if (side == PANEL_OURS)
        snprintf(comparison->backend, LABEL_SIZE, "%s", backend->name);
    snprintf(comparison->devices[side], LABEL_SIZE, "%s", backend->device_name);
    bool ok = play(arguments, backend, shader, panel(arguments, strip, side), comparison);
    backend_close(backend);
    return ok;
}

static Verdict measure(const Arguments *arguments, const Criteria *criteria, void *strip,
                       Comparison *comparison) {
    comparison->measured = true;
    comparison->difference =
        difference_map(panel(arguments, strip, PANEL_OURS), panel(arguments, strip, PANEL_DRIVER),
                       panel(arguments, strip, PANEL_MAP), arguments->width, arguments->height,
                       criteria->tolerance);
    return comparison->difference.percent_off <= criteria->percent ? VERDICT_SAME
                                                                   : VERDICT_DIFFERENT;
}

static Verdict judge(const Arguments *arguments, const Criteria *criteria, Shader *shader,
                     void *strip, Comparison *comparison) {
    Error *error = &comparison->error;
    Verdict excused = criteria->alone ? VERDICT_FAILED : VERDICT_SKIPPED;
    if (!shader_pass(shader, G2C_PASS_IMAGE)) {
        fail(error, G2C_BAD_INPUT, "it has no picture to compare");
        return excused;
    }
    if (!draw_side(arguments, shader, strip, PANEL_OURS, comparison))
        return error->status == G2C_MISSING_MEDIA ? excused : VERDICT_FAILED;
    comparison->ours_drawn = true;
    if (!draw_side(arguments, shader, strip, PANEL_DRIVER, comparison))
        return comparison->fatal ? VERDICT_FAILED : excused;
    return measure(arguments, criteria, strip, comparison);
}

void compare_shader(const Arguments *arguments, const Criteria *criteria, const char *path,
                    Comparison *comparison) {
    Error *error = &comparison->error;
    comparison->verdict = VERDICT_FAILED;
    Shader *shader = shader_read(path, &arguments->run, false, error);
    void *own = arguments->out ? NULL : new_zeroed(strip_bytes(arguments), 1, error);
    comparison->fatal = shader && !check_out(arguments, &shader, 1, NULL, error);
    if (shader && !comparison->fatal && shader->result->ok && (own || arguments->out)) {
        const g2c_result *result = shader->result;
        snprintf(comparison->title, LABEL_SIZE, "%s", result->title ? result->title : "");
        snprintf(comparison->author, LABEL_SIZE, "%s", result->author ? result->author : "");
        snprintf(comparison->unset_reads, LABEL_SIZE, "%s", shader_unset_reads(shader) ?: "");
        comparison->verdict =
            judge(arguments, criteria, shader, own ? own : comparison->strip, comparison);
    }
    free(own);
    shader_free(shader);
}

char *comparison_text(const Comparison *comparison) {
    Error error;
    const Difference *difference = &comparison->difference;
    if (!comparison->measured)
        return or_exit(strdup(comparison->error.text));
    bool doubtful = *comparison->unset_reads && comparison->verdict == VERDICT_DIFFERENT;
    return or_exit(
        new_text(&error, "%.2f%% of pixels differ; mean distance %.2f, largest %u%s%s",
                 difference->percent_off, difference->mean, difference->largest,
                 doubtful ? "; zero here and in a browser, but perhaps unset for the driver: " : "",
                 doubtful ? comparison->unset_reads : ""));
}
