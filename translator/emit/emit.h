/* The CUDA printer. */
#ifndef G2C_EMIT_EMIT_H
#define G2C_EMIT_EMIT_H

#include "translator/base/buffer.h"
#include "translator/lower/lower.h"
#include "translator/project/project.h"

struct Printer;
/* Prints the inside of a pass's namespace. */
typedef void CodePrinter(struct Printer *p, const void *code);

typedef struct PassCode {
    const Lowered *lowered;
    CodePrinter *print;
    const void *code;
} PassCode;

typedef LIST(PassCode) PassCodeList;

/* It needs no code but the lowered tree, after pass_state. */
CodePrinter print_port;

/* Gives each pass its namespace and its kernel's name. */
void name_passes(Context *cx, Project *project);

/* Once they are lowered: names the inputs of the Pipeline. */
void name_inputs(Context *cx, Project *project);

void emit_file(Buffer *out, const Project *project, PassCodeList passes);

#endif
