/* --define and --expose: gives a shader's own constants other values, or takes them out. */
#ifndef G2C_PROJECT_OVERRIDES_H
#define G2C_PROJECT_OVERRIDES_H

#include "translator/project/draft.h"

/* Before the text is read: what the preprocessor is to put in place of the author's macros. */
void override_macros(Draft *draft, PreprocessJob *job);

/* After it: does the same to the declarations of constants, and offers the exposed uniforms. */
void override_constants(Draft *draft, const PreprocessJob *job);

/* Reports each --define that no pass had a use for. */
void report_idle_overrides(Context *cx, const Project *project);

#endif
