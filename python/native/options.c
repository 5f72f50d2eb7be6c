/* The options of a translation or a renderer, from a dictionary that _options.py has put in order.
 */
#include "python/native/native.h"

/* Bytes, or None for NULL. */
static int optional_path(PyObject *object, void *path) {
    *(const char **)path = NULL;
    return object == Py_None || PyArg_Parse(object, "y", path);
}

/* `tuple` may be NULL. */
static bool read_texts(PyObject *tuple, const char *format, const char *const **list,
                       size_t *count) {
    *count = tuple ? (size_t)PyTuple_Size(tuple) : 0;
    const char **texts = (const char **)calloc(*count + 1, sizeof(char *));
    bool ok = (*list = texts) || PyErr_NoMemory();
    for (size_t i = 0; ok && i < *count; i++)
        ok = PyArg_Parse(PyTuple_GetItem(tuple, (Py_ssize_t)i), format, &texts[i]);
    return ok;
}

static bool read_defines(PyObject *tuple, const g2c_define **list, size_t *count) {
    *count = tuple ? (size_t)PyTuple_Size(tuple) : 0;
    g2c_define *defines = calloc(*count + 1, sizeof *defines);
    bool ok = (*list = defines) || PyErr_NoMemory();
    for (size_t i = 0; ok && i < *count; i++)
        ok = PyArg_Parse(PyTuple_GetItem(tuple, (Py_ssize_t)i), "(sz)", &defines[i].name,
                         &defines[i].value);
    return ok;
}

bool options_read(Options *options, PyObject *dictionary) {
    static char *names[] = {"include_dirs", "defines", "dialect",    "std",     "namespace",
                            "shader_index", "shapes",  "standalone", "library", "pedantic",
                            "exact_math",   "level",   "check_only", "backend", "device",
                            "timeout",      "media",   "files",      "output",  "constants",
                            "expose",       NULL};
    *options = (Options){.run.batches = true};
    g2c_run_options *run = &options->run;
    g2c_options *translator = &run->translator;
    const char **files = run->channel_files;
    g2c_shape *shapes = translator->channel_shapes;
    PyObject *none = PyTuple_New(0), *include_dirs = NULL, *defines = NULL, *constants = NULL,
             *expose = NULL;
    int standalone = 0, library = 0, pedantic = 0, exact_math = 0, check_only = 0;
    bool ok =
        none && PyArg_ParseTupleAndKeywords(
                    none, dictionary, "|O!O!zzzn(iiii)ppppbpzidO&(O&O&O&O&)zO!O!", names,
                    &PyTuple_Type, &include_dirs, &PyTuple_Type, &defines, &translator->dialect,
                    &translator->std, &translator->name_space, &translator->shader_index,
                    &shapes[0], &shapes[1], &shapes[2], &shapes[3], &standalone, &library,
                    &pedantic, &exact_math, &translator->level, &check_only, &run->backend,
                    &run->device, &run->timeout, optional_path, &run->media_dir, optional_path,
                    &files[0], optional_path, &files[1], optional_path, &files[2], optional_path,
                    &files[3], &run->output, &PyTuple_Type, &constants, &PyTuple_Type, &expose);
    Py_XDECREF(none);
    translator->standalone = standalone;
    translator->library = library;
    translator->pedantic = pedantic;
    translator->exact_math = exact_math;
    translator->check_only = check_only;
    return ok &&
           read_texts(include_dirs, "y", &translator->include_dirs,
                      &translator->include_dir_count) &&
           read_texts(expose, "s", &translator->exposed, &translator->exposed_count) &&
           read_defines(defines, &translator->defines, &translator->define_count) &&
           read_defines(constants, &translator->overrides, &translator->override_count);
}

void options_free(Options *options) {
    const g2c_options *translator = &options->run.translator;
    free((void *)translator->include_dirs);
    free((void *)translator->exposed);
    free((void *)translator->defines);
    free((void *)translator->overrides);
}
