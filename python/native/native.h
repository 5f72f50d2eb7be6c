/* The extension module glsl2cuda._native: Python's objects as the libraries' structs. */
#ifndef G2C_PYTHON_NATIVE_H
#define G2C_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "runtime-viewer/glsl2cuda-run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- module.c ---- */

/* Sets the exception for a status, and returns NULL. */
PyObject *raise_error(g2c_status status, const char *text);
PyObject *raise_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A translation's reflection as JSON and its messages, as a pair of strings. */
PyObject *describe_result(const g2c_result *result);

/* ---- options.c ---- */

/* It points into the dictionary that it was read from. */
typedef struct Options {
    g2c_run_options run;
} Options;

/* Call options_free() after a failure too. */
bool options_read(Options *options, PyObject *dictionary);
void options_free(Options *options);

/* ---- arrays.c ---- */

enum { SHORT_LIST = 16 };

/* What keeps an array's description valid. Zeroed, it holds nothing. It may not move. */
typedef struct Hold {
    Py_buffer buffer;
    ptrdiff_t strides[G2C_MAX_RANK];
    double numbers[SHORT_LIST];
} Hold;

typedef struct ArrayUse {
    const char *name;
    int device; /* the GPU that it may be on */
    bool written;
} ArrayUse;

/* Describes a DLPack capsule, which stays the caller's, a buffer, or what NumPy makes an array of.
 */
bool array_read(PyObject *object, ArrayUse use, g2c_array *array, Hold *hold);
void hold_release(Hold *hold);

/* ---- renderer.c ---- */

extern PyType_Spec renderer_spec;

#endif
