/* The CUDA printer. */
#ifndef G2C_EMIT_EMIT_H
#define G2C_EMIT_EMIT_H

#include "translator/base/buffer.h"
#include "translator/lower/lower.h"

typedef LIST(Lowered *) LoweredList;

/* Gives each pass its namespace and its kernel's name. */
void name_passes(Context *cx, Project *project);

/* For a library with a shared namespace, before it is lowered: lists its definitions, and renames
 * those that the options set apart. */
void identify_definitions(const Shader *shader, g2c_result *result);

void emit_file(Buffer *out, const Project *project, LoweredList passes);

#endif
