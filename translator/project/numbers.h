/* Numbers that hosts keep outside the GLSL: defaults of uniforms, and formulas for sizes. */
#ifndef G2C_PROJECT_NUMBERS_H
#define G2C_PROJECT_NUMBERS_H

#include "translator/project/project.h"

/* Reads a value such as `0.5`, `true` or `vec2(1, -1)` into the name's default, and ignores what
 * follows it. Returns false if the text does not open with one. */
bool read_default(Context *cx, const char *text, HostName *name);

/* Whether g2c_pass_size can evaluate it: arithmetic over $WIDTH, $HEIGHT and $uniform. */
bool formula_is_valid(const char *formula);

/* A valid formula as a C++ expression in doubles. `variable` spells each $name. */
const char *formula_as_cxx(Context *cx, const char *formula,
                           const char *(*variable)(const void *data, const char *name),
                           const void *data);

#endif
