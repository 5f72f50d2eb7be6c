/* Reads and writes a pass's Uniforms struct by reflection. */
#ifndef G2C_RUN_GRAPH_UNIFORMS_H
#define G2C_RUN_GRAPH_UNIFORMS_H

#include "runtime-viewer/base/arrays.h"

/* Finds "tint", "weights[2]" or "lights[1].color", and the element that the name picks (or 0). */
const g2c_uniform *uniform_find(const g2c_pass *pass, const char *name, size_t *element);

/* The first uniform of that role that the pass uses, or NULL. */
const g2c_uniform *uniform_with_role(const g2c_pass *pass, g2c_role role);

/* Of an `in` variable: the uniform that holds its change per pixel. Otherwise NULL. */
const g2c_uniform *uniform_step(const g2c_pass *pass, const g2c_uniform *uniform);

size_t uniform_components(const g2c_uniform *uniform); /* of one element */

/* Convert to and from the uniform's scalar type, from `element` on through as many elements as
 * `count` covers. What lies past the uniform's end is left out. */
void uniform_store(const g2c_uniform *uniform, size_t element, void *uniforms, const double *values,
                   size_t count);
void uniform_load(const g2c_uniform *uniform, size_t element, const void *uniforms, double *values,
                  size_t count);

/* A column that fills `count` of the uniform's numbers, from `element` on. */
Column uniform_column(const g2c_uniform *uniform, size_t element, const Strided *from,
                      size_t count);

typedef struct Vector {
    double values[4];
} Vector;

/* Stores as many of the components as one element has. */
void uniform_store_vector(const g2c_uniform *uniform, size_t element, void *uniforms,
                          Vector vector);

/* Fills in every uniform whose role follows from the frame alone. */
void uniforms_store_frame(const g2c_pass *pass, void *uniforms, const g2c_frame *frame);

#endif
