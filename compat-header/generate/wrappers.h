/* The header's repetitive parts, which `#pragma generate` asks for. */
#ifndef G2C_GENERATE_WRAPPERS_H
#define G2C_GENERATE_WRAPPERS_H

#include "compat-header/generate/table.h"

void write_swizzles(FILE *out, unsigned size);
void write_componentwise(FILE *out, Overloads overloads);
void write_textures(FILE *out, Overloads overloads);

/* Such as "GLSL_INLINE vec2 modf(vec2 x, vec2 &whole", without the closing parenthesis. */
void write_declaration(FILE *out, const Overload *overload);

/* A parameter's component, such as "P.y"; for a scalar, its name. */
const char *parameter_component(const Overload *overload, const char *name, unsigned index);

#endif
