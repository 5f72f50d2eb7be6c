/* The GLSL that the gl back end gives the driver. Each function returns text for free(). */
#ifndef G2C_RUN_BACKEND_GL_TEXT_H
#define G2C_RUN_BACKEND_GL_TEXT_H

#include "runtime-viewer/backend/backend.h"

/* The names that our own text adds. A vertex shader gets the value or the step of an `in` variable
 * from a uniform that is named after its index in the reflection. */
#define GL_TEXT_CORNER "g2c_corner"
#define GL_TEXT_SIZE "g2c_size"
#define GL_TEXT_REGION "g2c_region"
#define GL_TEXT_INPUT "g2c_input%zu"

bool gl_is_vertex_input(const g2c_uniform *uniform);

/* The author's text at full precision, less two things that we take and a driver may not: calls
 * of debugPrintfEXT, and the initialisers of uniforms in GLSL ES. */
char *gl_fragment_text(const g2c_pass *pass, Error *error);

/* Covers the picture, and feeds the fragment shader's `in` variables. */
char *gl_vertex_text(const g2c_pass *pass, Error *error);

/* The pass as a compute shader that stores into image unit 0. */
char *gl_compute_text(const g2c_pass *pass, BlockShape block, Error *error);

#endif
