/* glslify's modules: `#pragma glslify: name = require(path)` and `export(name)`. */
#ifndef G2C_PROJECT_GLSLIFY_H
#define G2C_PROJECT_GLSLIFY_H

#include "translator/project/draft.h"

/* Returns whether the directive is glslify's. A required module's text is read in its place. */
bool glslify_take_directive(Draft *draft, HostDirective *directive);

/* Gives each export its importer's name, and keeps the modules' other names apart. */
void glslify_rename(Draft *draft);

#endif
