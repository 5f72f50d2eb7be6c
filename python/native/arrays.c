/* Describes Python's arrays and numbers as g2c_arrays, without copying an array. */
#include "python/native/native.h"

#include <dlpack/dlpack.h>

enum { DLPACK_BOOL = 6 }; /* which older versions of the header lack */

/* By DLPack's codes and the struct module's letters. */
static const struct {
    g2c_type type;
    int code, size;
    const char *letters;
} types[] = {
    {G2C_TYPE_FLOAT32, kDLFloat, 4, "f"}, {G2C_TYPE_UINT8, kDLUInt, 1, "B"},
    {G2C_TYPE_FLOAT16, kDLFloat, 2, "e"}, {G2C_TYPE_FLOAT64, kDLFloat, 8, "d"},
    {G2C_TYPE_BOOL, DLPACK_BOOL, 1, "?"}, {G2C_TYPE_UINT16, kDLUInt, 2, "H"},
    {G2C_TYPE_INT32, kDLInt, 4, "il"},    {G2C_TYPE_UINT32, kDLUInt, 4, "IL"},
    {G2C_TYPE_INT64, kDLInt, 8, "lq"},
};
enum { TYPE_COUNT = sizeof types / sizeof *types };

static bool start_array(ArrayUse use, size_t type, int rank, g2c_array *array) {
    if (type == TYPE_COUNT)
        return raise_usage(
            "'%s' must hold float16, float32, float64, uint8, uint16, uint32, int32, int64 or bool",
            use.name);
    if (rank > G2C_MAX_RANK)
        return raise_usage("'%s' has %d axes, and can have at most %d", use.name, rank,
                           G2C_MAX_RANK);
    *array = (g2c_array){.type = types[type].type, .rank = (size_t)rank};
    return true;
}

static bool read_tensor(const DLTensor *tensor, ArrayUse use, g2c_array *array, Hold *hold) {
    size_t type = 0;
    while (type < TYPE_COUNT &&
           (tensor->dtype.code != types[type].code || tensor->dtype.lanes != 1 ||
            tensor->dtype.bits != 8 * types[type].size))
        type++;
    if (!start_array(use, type, tensor->ndim, array))
        return false;
    DLDevice device = tensor->device;
    array->on_device = device.device_type == kDLCUDA || device.device_type == kDLCUDAManaged;
    if (!array->on_device && device.device_type != kDLCPU && device.device_type != kDLCUDAHost)
        return raise_usage("'%s' is neither in host memory nor on a CUDA device", use.name);
    if (array->on_device && device.device_id != use.device)
        return raise_usage("'%s' is on GPU %d, but the shader runs on GPU %d", use.name,
                           device.device_id, use.device);
    array->data = tensor->data ? (char *)tensor->data + tensor->byte_offset : NULL;
    array->strides = tensor->strides ? hold->strides : NULL;
    for (size_t i = 0; i < array->rank; i++) {
        array->shape[i] = (size_t)tensor->shape[i];
        hold->strides[i] = tensor->strides ? tensor->strides[i] * types[type].size : 0;
    }
    return true;
}

static bool read_buffer(PyObject *object, ArrayUse use, g2c_array *array, Hold *hold) {
    Py_buffer *buffer = &hold->buffer;
    if (PyObject_GetBuffer(object, buffer, PyBUF_RECORDS_RO) < 0)
        return false;
    if (use.written && buffer->readonly)
        return raise_usage("'%s' is read-only", use.name);
    const char *letter = buffer->format + strspn(buffer->format, "@=<");
    size_t type = 0;
    while (type < TYPE_COUNT && (strlen(letter) != 1 || !strchr(types[type].letters, *letter) ||
                                 buffer->itemsize != types[type].size))
        type++;
    if (!start_array(use, type, buffer->ndim, array))
        return false;
    array->data = buffer->buf;
    array->strides = buffer->strides;
    for (size_t i = 0; i < array->rank; i++)
        array->shape[i] = (size_t)buffer->shape[i];
    return true;
}

static bool is_number(PyObject *object) {
    return PyFloat_Check(object) || PyLong_Check(object);
}

/* A number or a short tuple of them is commonest, and NumPy would take longer than the launch. */
static bool read_numbers(PyObject *object, g2c_array *array, Hold *hold) {
    bool single = is_number(object);
    Py_ssize_t count = single ? 1 : PyTuple_Check(object) ? PyTuple_Size(object) : SHORT_LIST + 1;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = single || count > SHORT_LIST ? object : PyTuple_GetItem(object, i);
        if (count > SHORT_LIST || !is_number(item))
            return false;
        if ((hold->numbers[i] = PyFloat_AsDouble(item)) == -1 && PyErr_Occurred())
            return false;
    }
    *array =
        (g2c_array){hold->numbers, G2C_TYPE_FLOAT64, .rank = !single, .shape = {(size_t)count}};
    return true;
}

bool array_read(PyObject *object, ArrayUse use, g2c_array *array, Hold *hold) {
    if (PyCapsule_CheckExact(object)) {
        const DLManagedTensor *managed = PyCapsule_GetPointer(object, "dltensor");
        return managed && read_tensor(&managed->dl_tensor, use, array, hold);
    }
    if (PyObject_CheckBuffer(object))
        return read_buffer(object, use, array, hold);
    if (use.written)
        return raise_usage("'%s' must be an array", use.name);
    if (read_numbers(object, array, hold))
        return true;
    PyObject *numpy = PyErr_Occurred() ? NULL : PyImport_ImportModule("numpy");
    PyObject *converted = numpy ? PyObject_CallMethod(numpy, "asarray", "(O)", object) : NULL;
    bool ok = converted && read_buffer(converted, use, array, hold);
    Py_XDECREF(converted);
    Py_XDECREF(numpy);
    return ok;
}

void hold_release(Hold *hold) {
    if (hold->buffer.obj)
        PyBuffer_Release(&hold->buffer);
}
