/* The module, its exceptions, and the calls that need no renderer. */
#include "python/native/native.h"

#include "config.h"

#include <png.h>

static PyObject *decode(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *raise_error(g2c_status status, const char *text) {
    static const char *const classes[] = {[G2C_BAD_INPUT] = "ShaderError",
                                          [G2C_BAD_USAGE] = "UsageError",
                                          [G2C_MISSING_MEDIA] = "MissingMediaError",
                                          [G2C_TIMED_OUT] = "TimedOutError",
                                          [G2C_DEVICE_FAILED] = "DeviceError"};
    PyObject *module = PyImport_ImportModule("glsl2cuda._errors");
    PyObject *class = module ? PyObject_GetAttrString(module, classes[status]) : NULL;
    PyObject *message = class ? decode(text) : NULL;
    if (message)
        PyErr_SetObject(class, message);
    Py_XDECREF(message);
    Py_XDECREF(class);
    Py_XDECREF(module);
    return NULL;
}

PyObject *raise_usage(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return raise_error(G2C_BAD_USAGE, text);
}

PyObject *describe_result(const g2c_result *result) {
    char *reflection = result->ok ? g2c_reflect_json(result) : strdup("null");
    char *messages = g2c_format_messages(result, G2C_STYLE_PLAIN);
    PyObject *pair = reflection && messages
                         ? Py_BuildValue("NN", decode(reflection), decode(messages))
                         : PyErr_NoMemory();
    free(reflection);
    free(messages);
    return pair;
}

static PyObject *translate_with(const char *path, const char *text, size_t size,
                                const g2c_options *options) {
    const char *mistake = g2c_check_options(options);
    if (mistake)
        return raise_error(G2C_BAD_USAGE, mistake);
    PyThreadState *thread = PyEval_SaveThread();
    g2c_result *result = g2c_translate(path, text, size, options);
    PyEval_RestoreThread(thread);
    if (!result)
        return PyErr_NoMemory();
    PyObject *answer = Py_BuildValue("NN", result->ok ? decode(result->text) : Py_NewRef(Py_None),
                                     describe_result(result));
    g2c_free(result);
    return answer;
}

static PyObject *translate(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *path = NULL, *text = NULL;
    Py_ssize_t size = 0;
    PyObject *dictionary = NULL;
    if (!PyArg_ParseTuple(arguments, "yy#O!", &path, &text, &size, &PyDict_Type, &dictionary))
        return NULL;
    Options options;
    PyObject *answer = options_read(&options, dictionary)
                           ? translate_with(path, text, (size_t)size, &options.run.translator)
                           : NULL;
    options_free(&options);
    return answer;
}

static PyObject *encode_png(PyObject *module, PyObject *arguments) {
    (void)module;
    png_image image = {.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGBA};
    const char *pixels = NULL;
    Py_ssize_t given = 0;
    if (!PyArg_ParseTuple(arguments, "y#II", &pixels, &given, &image.width, &image.height))
        return NULL;
    if ((size_t)given != (size_t)4 * image.width * image.height)
        return raise_usage("%zd bytes are not %ux%u pixels", given, image.width, image.height);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *file = malloc(size);
    PyObject *bytes = file && png_image_write_to_memory(&image, file, &size, false, pixels, 0, NULL)
                          ? PyBytes_FromStringAndSize(file, (Py_ssize_t)size)
                          : PyErr_NoMemory();
    free(file);
    return bytes;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {
        {"translate", translate, METH_VARARGS, NULL},
        {"encode_png", encode_png, METH_VARARGS, NULL},
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "glsl2cuda._native",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    PyObject *type = module ? PyType_FromSpec(&renderer_spec) : NULL;
    if (!type || PyModule_AddObjectRef(module, "Renderer", type) < 0 ||
        PyModule_AddStringConstant(module, "VERSION", PACKAGE_VERSION) < 0)
        Py_CLEAR(module);
    Py_XDECREF(type);
    return module;
}
