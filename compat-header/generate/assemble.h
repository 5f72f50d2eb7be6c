/* Puts the text of glsl_compat.cuh together. */
#ifndef G2C_GENERATE_ASSEMBLE_H
#define G2C_GENERATE_ASSEMBLE_H

#include "compat-header/generate/table.h"

/* Reads glsl_compat.cuh.in in that directory, and obeys these lines:
 *
 *     #include "file"          the file's text
 *     #for LOOPS ... #end      the lines between, stamped out as expand.h explains
 *     #when A B                the next line, only if the two words are the same
 *     #pragma generate WHAT    swizzles N, componentwise or textures */
char *assemble_header(const char *directory, const char *name, Overloads overloads);

#endif
