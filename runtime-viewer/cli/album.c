/* The pictures that `filter` reads from a folder, and the names of their outputs. */
#include "runtime-viewer/cli/album.h"

#include "runtime-viewer/output/name.h"
#include "runtime-viewer/output/still.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int compare_paths(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool is_under(const char *path, const char *folder) {
    char place[PATH_MAX];
    size_t length = strlen(folder);
    return path_resolve(path, place) && strncmp(place, folder, length) == 0 && place[length] == '/';
}

/* Where the outputs go into a folder inside the input's, those of an earlier run are no inputs. */
static void leave_out_outputs(const Plan *plan, PathList *pictures) {
    const Arguments *arguments = &plan->arguments;
    char *start = or_exit(strndup(arguments->out, strcspn(arguments->out, "%")));
    char *slash = strrchr(start, '/'), outputs[PATH_MAX], inputs[PATH_MAX];
    if (slash)
        *slash = '\0';
    bool inside = slash && plan->outlet != OUTLET_FILM && path_resolve(start, outputs) &&
                  path_resolve(arguments->source, inputs) && is_under(outputs, inputs);
    free(start);
    size_t kept = 0;
    for (size_t i = 0; i < pictures->count; i++) {
        if (inside && is_under(pictures->paths[i], outputs))
            free(pictures->paths[i]);
        else
            pictures->paths[kept++] = pictures->paths[i];
    }
    pictures->count = kept;
}

bool album_list(const Plan *plan, PathList *pictures, Error *error) {
    const char *source = plan->arguments.source;
    if (!is_directory(source))
        return path_list_add(pictures, source) || fail_out_of_memory(error);
    if (!find_files(source, picture_extensions, pictures))
        return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", source, strerror(errno));
    leave_out_outputs(plan, pictures);
    if (pictures->count == 0)
        return fail(error, G2C_BAD_INPUT, "there is no picture in %s", source);
    qsort(pictures->paths, pictures->count, sizeof *pictures->paths, compare_paths);
    return true;
}

/* Without an extension of its own, the output keeps that of the input, if we write it. */
static char *output_for(const Plan *plan, const char *picture, unsigned number, Error *error) {
    const char *source = plan->arguments.source, *out = plan->arguments.out;
    const char *name = is_directory(source) ? picture + strlen(source) : basename(picture);
    name += strspn(name, "/");
    const char *extension = path_extension(name);
    char *stem = or_exit(strndup(name, (size_t)(extension - name)));
    char *filled = or_exit(name_fill(out, &number, stem, error));
    if (*path_extension(out))
        extension = "";
    else if (!still_format(name))
        extension = has_extension(name, (const char *[]){".hdr", NULL}) ? ".exr" : ".png";
    char *path = or_exit(new_text(error, "%s%s", filled, extension));
    free(stem);
    free(filled);
    return path;
}

static bool check_distinct(const PathList *outputs, Error *error) {
    char **sorted = or_exit(calloc(outputs->count, sizeof *sorted));
    memcpy(sorted, outputs->paths, outputs->count * sizeof *sorted);
    qsort(sorted, outputs->count, sizeof *sorted, compare_paths);
    bool ok = true;
    for (size_t i = 1; ok && i < outputs->count; i++)
        ok = strcmp(sorted[i - 1], sorted[i]) != 0 ||
             fail(error, G2C_BAD_INPUT,
                  "two pictures would both become %s; rename one, or number the outputs with %%d",
                  sorted[i]);
    free(sorted);
    return ok;
}

bool album_name_outputs(const Plan *plan, const PathList *pictures, const Inputs *inputs,
                        PathList *outputs, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < pictures->count; i++) {
        char *path = output_for(plan, pictures->paths[i], (unsigned)i, error);
        require_memory(path_list_add(outputs, path));
        ok = check_spared(inputs, path, error) &&
             (still_check(path, &plan->encoding, error) ||
              fail(error, error->status, "%s: %s", path, error->text));
        free(path);
    }
    return ok && check_distinct(outputs, error);
}
