/* --project: a CMake project that renders a shader. Its files are there to be edited, so none that
 * differs is ever replaced. */
#include "translator/cli/project.h"

#include "translator/cli/plan.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_TOOL_FAILED = 3 };

/* The files in template/. */
extern const char embedded_CMakeLists_txt_in[], embedded_main_cu_in[], embedded_files_h_in[],
    embedded_files_cpp_in[];

typedef struct File {
    char *name, *bytes;
    size_t size;
} File;

typedef struct Files {
    File *items;
    size_t count;
} Files;

/* Takes over both. */
static void add_file(Files *files, char *name, char *bytes, size_t size) {
    files->items = or_exit(reallocarray(files->items, files->count + 1, sizeof(File)));
    files->items[files->count++] = (File){name, bytes, size};
}

static void add_text(Files *files, const char *name, const char *text) {
    add_file(files, new_text("%s", name), new_text("%s", text), strlen(text));
}

/* The names of the Pipeline's inputs that the shader's host feeds, or else of those that it does
 * not.
 */
static PathList input_names(const g2c_result *result, bool fed) {
    PathList names = {0};
    for (const g2c_pass *pass = result->passes; pass < result->passes + result->pass_count; pass++)
        for (size_t i = 0; i < pass->input_count; i++) {
            const char *name = pass->inputs[i].name;
            bool wanted = name && (pass->inputs[i].kind != G2C_INPUT_NONE) == fed;
            for (size_t known = 0; wanted && known < names.count; known++)
                wanted = strcmp(names.paths[known], name) != 0;
            require_memory(!wanted || path_list_add(&names, name));
        }
    return names;
}

static void add_main(Files *files, const g2c_result *result, PathList media) {
    const char *text = embedded_main_cu_in, *name_space = result->passes[0].name_space;
    const char *first = strstr(text, "@NAMESPACE@"), *second = strstr(text, "@INPUTS@");
    PathList unfed = input_names(result, false);
    char *bytes;
    size_t size;
    FILE *stream = or_exit(open_memstream(&bytes, &size));
    fprintf(stream, "%.*s%.*s", (int)(first - text), text, (int)strcspn(name_space, ":"),
            name_space);
    first += strlen("@NAMESPACE@");
    fwrite(first, 1, (size_t)(second - first), stream);
    for (size_t i = 0; i < media.count; i++)
        fprintf(stream, "    load(pipeline.%s, \"%s.npy\");\n", media.paths[i], media.paths[i]);
    for (size_t i = 0; i < unfed.count; i++)
        fprintf(stream, "    // Nothing feeds this yet: load(pipeline.%s, \"FILE.npy\");\n",
                unfed.paths[i]);
    fputs(second + strlen("@INPUTS@"), stream);
    require_memory(fclose(stream) == 0);
    add_file(files, new_text("main.cu"), bytes, size);
    path_list_free(&unfed);
}

/* ---- Media: only glsl2cuda-run can decode them ---- */

/* The one beside this program, or else the one on the PATH. */
static char *runner_path(void) {
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own))
        return new_text("glsl2cuda-run");
    char *path = new_text("%.*sglsl2cuda-run", (int)(basename(own) - own), own);
    if (access(path, X_OK) != 0)
        memmove(path, basename(path), strlen(basename(path)) + 1);
    return path;
}

static int decode_media(const Command *command, const char *folder) {
    char *runner = runner_path();
    const char **words = or_exit(calloc(command->shared_words.count + 8, sizeof *words));
    size_t count = 0;
    const char *const head[] = {runner, "textures", "-w", "-o", folder};
    for (size_t i = 0; i < sizeof head / sizeof *head; i++)
        words[count++] = head[i];
    for (size_t i = 0; i < command->shared_words.count; i++)
        words[count++] = command->shared_words.paths[i];
    words[count++] = "--";
    words[count] = command->inputs[0];
    pid_t child;
    int status = 0, fault = posix_spawnp(&child, runner, NULL, NULL, (char **)words, environ);
    if (fault)
        complain("the shader has media, and decoding them needs glsl2cuda-run: %s",
                 strerror(fault));
    else if (waitpid(child, &status, 0) < 0 || !WIFEXITED(status))
        fault = !complain("glsl2cuda-run did not finish decoding the media");
    free((void *)words);
    free(runner);
    return fault ? EXIT_TOOL_FAILED : WEXITSTATUS(status);
}

static int add_media(Files *files, const Command *command, PathList names) {
    const char *base = getenv("TMPDIR");
    char *folder = new_text("%s/glsl2cuda-XXXXXX", base && *base ? base : "/tmp");
    int status = mkdtemp(folder)
                     ? decode_media(command, folder)
                     : !complain("cannot make %s: %s; set TMPDIR", folder, strerror(errno));
    for (size_t i = 0; i < names.count; i++) {
        char *path = new_text("%s/%s.npy", folder, names.paths[i]);
        size_t size;
        char *bytes = status ? NULL : file_read(path, &size);
        if (bytes)
            add_file(files, new_text("media/%s.npy", names.paths[i]), bytes, size);
        else if (!status)
            status = !complain("glsl2cuda-run did not write %s.npy", names.paths[i]);
        unlink(path);
        free(path);
    }
    rmdir(folder);
    free(folder);
    return status;
}

/* ---- The whole ---- */

static bool save_all(const char *folder, Files files) {
    bool ok = true;
    for (int writing = 0; ok && writing <= 1; writing++)
        for (const File *file = files.items; file < files.items + files.count; file++) {
            char *path = new_text("%s/%s", folder, file->name);
            if (!writing && file_differs(path, file->bytes, file->size))
                ok = complain("'%s' exists and differs; remove it, or choose another folder", path);
            else if (writing && ok && !file_write(path, file->bytes, file->size))
                ok = complain("cannot write '%s': %s", path, strerror(errno));
            free(path);
        }
    return ok;
}

static int write_files(const Command *command, const g2c_result *result) {
    if (result->shader_count > 1 && !command->translator.shader_chosen)
        return !complain("%s holds %zu shaders; choose one with --shader", command->inputs[0],
                         result->shader_count);
    if (result->passes[result->pass_count - 1].kind != G2C_PASS_IMAGE)
        return !complain("%s draws no picture, so it makes no project", command->inputs[0]);
    Files files = {0};
    PathList media = input_names(result, true);
    add_text(&files, "CMakeLists.txt", embedded_CMakeLists_txt_in);
    add_text(&files, "shader.cuh", result->text);
    if (!command->translator.options.standalone)
        add_text(&files, "glsl_compat.cuh", g2c_header());
    add_main(&files, result, media);
    add_text(&files, "files.h", embedded_files_h_in);
    add_text(&files, "files.cpp", embedded_files_cpp_in);
    int status = media.count ? add_media(&files, command, media) : EXIT_SUCCESS;
    if (status == EXIT_SUCCESS && !save_all(command->project, files))
        status = EXIT_FAILURE;
    for (size_t i = 0; i < files.count; i++) {
        free(files.items[i].name);
        free(files.items[i].bytes);
    }
    free(files.items);
    path_list_free(&media);
    return status;
}

int write_project(const Command *command) {
    const char *path = command->inputs[0];
    size_t size;
    char *text = file_read(path, &size);
    if (!text)
        return !complain("cannot read '%s': %s", path, strerror(errno));
    g2c_result *result = or_exit(g2c_translate(path, text, size, &command->translator.options));
    char *messages = or_exit(g2c_format_messages(result, command->translator.style));
    fputs(messages, stderr);
    int status = result->ok ? write_files(command, result) : EXIT_FAILURE;
    free(messages);
    g2c_free(result);
    free(text);
    return status;
}
