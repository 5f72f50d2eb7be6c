/* The CUDA printer. */
#ifndef G2C_EMIT_EMIT_H
#define G2C_EMIT_EMIT_H

#include "translator/base/buffer.h"
#include "translator/lower/lower.h"
#include "translator/project/project.h"

typedef LIST(Lowered *) LoweredList;

/* Gives each pass its namespace and its kernel's name. */
void name_passes(Context *cx, Project *project);

void emit_file(Buffer *out, const Project *project, LoweredList passes);

#endif
