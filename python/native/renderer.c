/* The class Renderer: a g2c_renderer that any thread may call, without the GIL. */
#include "python/native/native.h"

#include <pthread.h>
#include <unistd.h>

typedef struct Renderer {
    PyObject base;
    g2c_renderer *renderer;
    int device;
    pid_t owner; /* a forked child must leave its parent's device and ffmpegs alone */
    pthread_mutex_t lock;
} Renderer;

/* ---- Opening ---- */

static bool open_chain(Renderer *self, PyObject *stages, const g2c_run_options *options) {
    size_t count = (size_t)PyTuple_Size(stages);
    g2c_source *sources = calloc(count + 1, sizeof *sources);
    bool ok = sources || PyErr_NoMemory();
    for (size_t i = 0; ok && i < count; i++)
        ok = PyArg_Parse(PyTuple_GetItem(stages, (Py_ssize_t)i), "(yy#)", &sources[i].path,
                         &sources[i].text, &sources[i].size);
    if (ok) {
        g2c_error error;
        PyThreadState *thread = PyEval_SaveThread();
        self->renderer = g2c_open_chain(sources, count, options, &error);
        PyEval_RestoreThread(thread);
        ok = self->renderer || raise_error(error.status, error.text);
    }
    free(sources);
    return ok;
}

static PyObject *renderer_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *stages = NULL, *dictionary = NULL;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyTuple_Type, &stages, &PyDict_Type, &dictionary))
        return NULL;
    Options options;
    Renderer *self =
        options_read(&options, dictionary) ? (Renderer *)PyType_GenericAlloc(type, 0) : NULL;
    if (self) {
        self->device = options.run.device;
        self->owner = getpid();
        pthread_mutex_init(&self->lock, NULL);
        if (!open_chain(self, stages, &options.run))
            Py_CLEAR(self);
    }
    options_free(&options);
    return (PyObject *)self;
}

static void renderer_free(PyObject *object) {
    Renderer *self = (Renderer *)object;
    PyTypeObject *type = Py_TYPE(object);
    if (self->owner == getpid()) {
        PyThreadState *thread = PyEval_SaveThread();
        g2c_close(self->renderer);
        PyEval_RestoreThread(thread);
    }
    PyObject_Free(object);
    Py_DECREF(type);
}

static PyObject *backend(PyObject *self, PyObject *unused) {
    (void)unused;
    return Py_BuildValue("z", g2c_backend_name(((Renderer *)self)->renderer));
}

static PyObject *describe(PyObject *self, PyObject *stage) {
    size_t index = PyLong_AsSize_t(stage);
    const g2c_result *result = g2c_stage_reflection(((Renderer *)self)->renderer, index);
    return PyErr_Occurred() ? NULL
           : result         ? describe_result(result)
                            : raise_usage("there is no stage %zu", index);
}

/* ---- Calls ---- */

/* A batch, and what it points to. */
typedef struct Call {
    g2c_batch batch;
    g2c_array times;
    g2c_value *values;
    g2c_texture *textures;
    Hold *holds;
    size_t hold_count;
    int device;
} Call;

static bool take_array(Call *call, const char *name, PyObject *object, g2c_array *array) {
    ArrayUse use = {name, call->device, array == &call->batch.out};
    return array_read(object, use, array, &call->holds[call->hold_count++]);
}

static bool take_value(Call *call, PyObject *pair, g2c_value *value) {
    PyObject *numbers = NULL;
    return PyArg_ParseTuple(pair, "sO;a uniform's name must be a string", &value->name, &numbers) &&
           take_array(call, value->name, numbers, &value->numbers);
}

static bool take_texture(Call *call, PyObject *fields, g2c_texture *texture) {
    PyObject *key = NULL, *texels = NULL;
    int planar = 0;
    if (!PyArg_ParseTuple(fields, "OOpii", &key, &texels, &planar, &texture->filter,
                          &texture->wrap) ||
        !(PyUnicode_Check(key) ? PyArg_Parse(key, "s", &texture->name)
                               : PyArg_Parse(key, "i", &texture->channel)))
        return false;
    texture->planar = planar;
    return take_array(call, texture->name ? texture->name : "channels", texels, &texture->texels);
}

static bool take_frame(PyObject *fields, g2c_frame *frame) {
    int width = 0, height = 0;
    float *mouse = frame->mouse;
    if (!PyArg_ParseTuple(fields, "iiid(ffff)d:render", &width, &height, &frame->index,
                          &frame->time_delta, &mouse[0], &mouse[1], &mouse[2], &mouse[3],
                          &frame->date))
        return false;
    frame->width = (unsigned)width;
    frame->height = (unsigned)height;
    return (width >= 0 && height >= 0) || raise_usage("a picture cannot be %dx%d", width, height);
}

/* `request` is (frame, time, values, textures, planar). Call call_free() after a failure too. */
static bool call_read(Call *call, const Renderer *self, PyObject *request) {
    *call = (Call){.device = self->device};
    PyObject *frame = NULL, *time = NULL, *values = NULL, *textures = NULL;
    int planar = 0;
    if (!PyArg_ParseTuple(request, "O!OO!O!p", &PyTuple_Type, &frame, &time, &PyList_Type, &values,
                          &PyList_Type, &textures, &planar))
        return false;
    size_t value_count = (size_t)PyList_Size(values), texture_count = (size_t)PyList_Size(textures);
    call->values = PyMem_Calloc(value_count, sizeof *call->values);
    call->textures = PyMem_Calloc(texture_count, sizeof *call->textures);
    call->holds = PyMem_Calloc(value_count + texture_count + 2, sizeof *call->holds);
    call->batch = (g2c_batch){.times = &call->times,
                              .values = call->values,
                              .value_count = value_count,
                              .textures = call->textures,
                              .texture_count = texture_count,
                              .planar = planar};
    bool ok = ((call->values && call->textures && call->holds) || PyErr_NoMemory()) &&
              take_frame(frame, &call->batch.frame) && take_array(call, "time", time, &call->times);
    for (size_t i = 0; ok && i < value_count; i++)
        ok = take_value(call, PyList_GetItem(values, (Py_ssize_t)i), &call->values[i]);
    for (size_t i = 0; ok && i < texture_count; i++)
        ok = take_texture(call, PyList_GetItem(textures, (Py_ssize_t)i), &call->textures[i]);
    return ok;
}

static void call_free(Call *call) {
    for (size_t i = 0; i < call->hold_count; i++)
        hold_release(&call->holds[i]);
    PyMem_Free(call->holds);
    PyMem_Free(call->textures);
    PyMem_Free(call->values);
}

static PyThreadState *enter(Renderer *self) {
    PyThreadState *thread = PyEval_SaveThread();
    pthread_mutex_lock(&self->lock);
    return thread;
}

static bool leave(Renderer *self, PyThreadState *thread, bool ok, const g2c_error *error) {
    pthread_mutex_unlock(&self->lock);
    PyEval_RestoreThread(thread);
    return ok || raise_error(error->status, error->text);
}

static PyObject *shape(PyObject *object, PyObject *arguments) {
    Renderer *self = (Renderer *)object;
    PyObject *request = NULL;
    int components = 0;
    if (!PyArg_ParseTuple(arguments, "O!i", &PyTuple_Type, &request, &components))
        return NULL;
    Call call;
    g2c_error error;
    bool ok = call_read(&call, self, request);
    if (ok) {
        PyThreadState *thread = enter(self);
        ok = leave(self, thread,
                   g2c_shape_batch(self->renderer, &call.batch,
                                   components > 0 ? (size_t)components : 0, &error),
                   &error);
    }
    call_free(&call);
    const size_t *sizes = call.batch.out.shape;
    return ok ? Py_BuildValue(call.batch.out.rank == 3 ? "nnn" : "nnnn", sizes[0], sizes[1],
                              sizes[2], sizes[3])
              : NULL;
}

static PyObject *render(PyObject *object, PyObject *arguments) {
    Renderer *self = (Renderer *)object;
    PyObject *request = NULL, *out = NULL, *handle = NULL;
    int waits = 0;
    if (!PyArg_ParseTuple(arguments, "O!OOp", &PyTuple_Type, &request, &out, &handle, &waits))
        return NULL;
    void *stream = PyLong_AsVoidPtr(handle);
    if (PyErr_Occurred())
        return NULL;
    Call call;
    g2c_error error;
    bool ok = call_read(&call, self, request) && take_array(&call, "out", out, &call.batch.out);
    if (ok) {
        PyThreadState *thread = enter(self);
        ok = g2c_render_batch(self->renderer, &call.batch, stream, &error) &&
             (!waits || g2c_finish(self->renderer, &error));
        ok = leave(self, thread, ok, &error);
    }
    call_free(&call);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef methods[] = {
    {"backend", backend, METH_NOARGS, NULL},
    {"describe", describe, METH_O, NULL},
    {"shape", shape, METH_VARARGS, NULL},
    {"render", render, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)renderer_new},
    {Py_tp_dealloc, (void *)renderer_free},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec renderer_spec = {"glsl2cuda._native.Renderer", sizeof(Renderer), 0, Py_TPFLAGS_DEFAULT,
                             slots};
