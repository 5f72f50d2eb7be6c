/* Brings saved files into the player: one worker compiles a stage, and the other installs it. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/system.h"

static const double watch_seconds = 0.02, retry_seconds = 1;

/* A frame that has gone on for this long gives way to a saved file, which may be its mend. */
static const double overdue_seconds = 1;

static const char *path_of(const View *view, size_t stage) {
    return view->arguments->inputs[stage];
}

/* ---- On the workers ---- */

static void compile(void *data) {
    View *view = data;
    Load *load = &view->load;
    Backend *backend = view->ours.backend;
    load->shader = shader_read(path_of(view, load->stage), &view->arguments->run, load->stage > 0,
                               &load->error);
    if (load->shader && load->shader->result->ok)
        load->program = backend->ops->compile(backend, &load->shader->result, 1, &load->error);
}

static void install(void *data) {
    View *view = data;
    Load *load = &view->load;
    Program *program = load->program;
    load->program = NULL;
    load->ok =
        player_set_stage(view->ours.player, load->stage, load->shader, program, &load->error);
    if (load->ok)
        load->song = song_load(view->ours.player, load->playing);
}

/* ---- On the display thread ---- */

static void end_load(View *view) {
    shader_free(view->load.shader);
    view->load.shader = NULL;
    view->load.step = LOAD_NONE;
    view->dirty = true;
}

static void take_failure(View *view) {
    Load *load = &view->load;
    StageFile *file = &view->files[load->stage];
    bool refused = load->shader && !load->shader->result->ok;
    bool never_read = !load->shader && !file->problem && load->stage == view->installed;
    bool news = !file->problem || strcmp(file->problem, load->error.text) != 0;
    if (news && refused)
        print_messages(view->arguments, load->shader);
    else if (news)
        report(&load->error);
    if (never_read || view_is_scripted(view) || view->ours.backend->lost ||
        (load->stage == view->installed && exit_status(&load->error) != STATUS_FAILED)) {
        view->status = exit_status(&load->error);
        view->quit = true;
    }
    free(file->problem);
    file->problem = or_exit(strdup(load->error.text));
    /* An include or a picture that could not be read is not among the watched files. */
    if ((refused || load->step == LOAD_INSTALLING) && file_stamp(path_of(view, load->stage)))
        file->retry_at = monotonic_seconds() + retry_seconds;
    end_load(view);
}

static void watch_media(View *view, Watch *watch, size_t stage) {
    const MediaInfo *media;
    for (size_t i = 0; (media = player_media(view->ours.player, i)); i++) {
        if (media->stage != stage)
            continue;
        for (unsigned j = 0; j < CUBE_FACES && media->paths[j]; j++)
            watch_add(watch, media->paths[j]);
    }
}

static void begin_showing(View *view) {
    Error error;
    note_silent_inputs(view->ours.player);
    if (!apply_settings(view->arguments, view->ours.player, &error))
        view_fail(view, &error);
    if (!view_is_scripted(view))
        overlay_toast(view, "F1 shows the keys");
}

static void take_success(View *view) {
    Load *load = &view->load;
    StageFile *file = &view->files[load->stage];
    Shader *fresh = load->shader;
    load->shader = view->shaders[load->stage];
    view->shaders[load->stage] = fresh;
    print_messages(view->arguments, fresh);
    if (load->shader) {
        double milliseconds = 1e3 * (monotonic_seconds() - load->began);
        note("reloaded %s in %.0f ms", fresh->path, milliseconds);
        overlay_toast(view, "Reloaded %s in %.0f ms", basename(fresh->path), milliseconds);
    } else if (++view->installed == view->stage_count) {
        begin_showing(view);
    }
    free(file->problem);
    file->problem = NULL;
    memset(file->seconds, 0, sizeof file->seconds);
    watch_media(view, &file->watch, load->stage);
    audio_renew(&view->audio, player_has_sound(view->ours.player), load->song);
    load->song = (Song){0};
    knobs_renew(&view->knobs, view->ours.player, view->shaders, view->installed);
    input_renew(view);
    frames_drop_driver(view);
    frames_resume(view);
    end_load(view);
}

static void look_at_files(View *view) {
    double now = monotonic_seconds();
    if (now - view->watched < watch_seconds || view_is_scripted(view))
        return;
    view->watched = now;
    for (size_t i = 0; i < view->stage_count; i++) {
        StageFile *file = &view->files[i];
        file->stale |= watch_saved(&file->watch) || (file->retry_at > 0 && now > file->retry_at);
    }
}

/* A stage can join the player only after those before it. */
static void start_compiling(View *view) {
    Load *load = &view->load;
    for (size_t stage = 0; stage < view->stage_count && stage <= view->installed; stage++) {
        StageFile *file = &view->files[stage];
        if (!file->stale)
            continue;
        watch_reset(&file->watch);
        watch_add(&file->watch, path_of(view, stage));
        file->stale = false;
        file->retry_at = 0;
        *load = (Load){.step = LOAD_COMPILING, .stage = stage, .began = monotonic_seconds()};
        worker_start(view->compiler, compile, view);
        return;
    }
}

static void take_compiled(View *view) {
    Load *load = &view->load;
    const Shader *shader = load->shader;
    for (size_t i = 0; shader && i < shader->result->dependency_count; i++)
        watch_add(&view->files[load->stage].watch, shader->result->dependencies[i]);
    load->step = LOAD_COMPILED;
    if (!load->program)
        take_failure(view);
}

static void start_installing(View *view) {
    if (view->drawing) {
        if (monotonic_seconds() - view->job.began > overdue_seconds)
            view->ours.backend->interrupted = true;
        return;
    }
    view->job.unfinished = false;
    view->load.step = LOAD_INSTALLING;
    view->load.playing = view->audio.song.stamp;
    worker_start(view->renderer, install, view);
}

void reload_step(View *view) {
    Load *load = &view->load;
    if (load->step == LOAD_NONE) {
        look_at_files(view);
        start_compiling(view);
    }
    if (load->step == LOAD_COMPILING && worker_wait(view->compiler, 0))
        take_compiled(view);
    if (load->step == LOAD_COMPILED)
        start_installing(view);
    if (load->step == LOAD_INSTALLING && worker_wait(view->renderer, 0))
        (load->ok ? take_success : take_failure)(view);
}

void reload_free(View *view) {
    backend_free_program(view->ours.backend, view->load.program);
    shader_free(view->load.shader);
    free(view->load.song.samples);
    for (size_t i = 0; i < view->stage_count; i++) {
        shader_free(view->shaders[i]);
        watch_free(&view->files[i].watch);
        free(view->files[i].problem);
    }
}
