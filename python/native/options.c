/* The options of a translation or a renderer, from a dictionary that _options.py has put in order.
 */
#include "python/native/native.h"

/* Bytes, or None for NULL. */
static int optional_path(PyObject *object, void *path) {
    *(const char **)path = NULL;
    return object == Py_None || PyArg_Parse(object, "y", path);
}

static bool read_lists(Options *options, PyObject *include_dirs, PyObject *defines) {
    g2c_options *translator = &options->run.translator;
    Py_ssize_t dir_count = include_dirs ? PyTuple_Size(include_dirs) : 0;
    Py_ssize_t define_count = defines ? PyTuple_Size(defines) : 0;
    translator->include_dirs = options->include_dirs =
        (const char **)calloc((size_t)dir_count + 1, sizeof(char *));
    translator->defines = options->defines = calloc((size_t)define_count + 1, sizeof(g2c_define));
    translator->include_dir_count = (size_t)dir_count;
    translator->define_count = (size_t)define_count;
    bool ok = (options->include_dirs && options->defines) || PyErr_NoMemory();
    for (Py_ssize_t i = 0; ok && i < dir_count; i++)
        ok = PyArg_Parse(PyTuple_GetItem(include_dirs, i), "y", &options->include_dirs[i]);
    for (Py_ssize_t i = 0; ok && i < define_count; i++)
        ok = PyArg_Parse(PyTuple_GetItem(defines, i), "(sz)", &options->defines[i].name,
                         &options->defines[i].value);
    return ok;
}

bool options_read(Options *options, PyObject *dictionary) {
    static char *names[] = {"include_dirs", "defines", "dialect",    "std",     "namespace",
                            "shader_index", "shapes",  "standalone", "library", "pedantic",
                            "exact_math",   "level",   "check_only", "backend", "device",
                            "timeout",      "media",   "files",      "output",  NULL};
    *options = (Options){.run.batches = true};
    g2c_run_options *run = &options->run;
    g2c_options *translator = &run->translator;
    const char **files = run->channel_files;
    g2c_shape *shapes = translator->channel_shapes;
    PyObject *none = PyTuple_New(0), *include_dirs = NULL, *defines = NULL;
    int standalone = 0, library = 0, pedantic = 0, exact_math = 0, check_only = 0;
    bool ok =
        none && PyArg_ParseTupleAndKeywords(
                    none, dictionary, "|O!O!zzzn(iiii)ppppbpzidO&(O&O&O&O&)z", names, &PyTuple_Type,
                    &include_dirs, &PyTuple_Type, &defines, &translator->dialect, &translator->std,
                    &translator->name_space, &translator->shader_index, &shapes[0], &shapes[1],
                    &shapes[2], &shapes[3], &standalone, &library, &pedantic, &exact_math,
                    &translator->level, &check_only, &run->backend, &run->device, &run->timeout,
                    optional_path, &run->media_dir, optional_path, &files[0], optional_path,
                    &files[1], optional_path, &files[2], optional_path, &files[3], &run->output);
    Py_XDECREF(none);
    translator->standalone = standalone;
    translator->library = library;
    translator->pedantic = pedantic;
    translator->exact_math = exact_math;
    translator->check_only = check_only;
    return ok && read_lists(options, include_dirs, defines);
}

void options_free(Options *options) {
    free((void *)options->include_dirs);
    free(options->defines);
}
