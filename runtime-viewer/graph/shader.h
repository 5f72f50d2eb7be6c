/* A shader file, read and translated. This needs no back end and may run on any thread. */
#ifndef G2C_RUN_GRAPH_SHADER_H
#define G2C_RUN_GRAPH_SHADER_H

#include "runtime-viewer/base/error.h"

typedef struct Shader {
    char *path;
    const g2c_result *result; /* made up by the runtime for a hand-written .cu stage */
    bool hand_written;
    bool exported; /* it is JSON, whose paths may not lead out of the media folders */
} Shader;

/* Reads GLSL, a ShaderToy export, a .cu stage, or "-". Where translation fails, the Shader is still
 * returned, with `result->ok` false and its messages and dependencies, and `error` holds the
 * messages as text. NULL means that the file could not be read. With `chained`, iChannel0 is to be
 * the stage before. */
Shader *shader_read(const char *path, const g2c_run_options *options, bool chained, Error *error);

/* The same for a file or for text. */
Shader *shader_open(const g2c_source *source, const g2c_run_options *options, bool chained,
                    Error *error);
void shader_free(Shader *shader);

/* The first pass of a kind, or NULL. */
const g2c_pass *shader_pass(const Shader *shader, g2c_pass_kind kind);

/* Whether some pass may read a variable that only WebGL's zeroing defines. */
/* Those of the first pass that has any, or NULL; see g2c_pass. */
const char *shader_unset_reads(const Shader *shader);

#endif
