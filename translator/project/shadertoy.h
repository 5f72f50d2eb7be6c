/* ShaderToy's passes, from an export or from plain files. */
#ifndef G2C_PROJECT_SHADERTOY_H
#define G2C_PROJECT_SHADERTOY_H

#include "translator/project/draft.h"
#include "translator/project/export.h"

void shadertoy_load_export(Context *cx, Project *project, const Export *export);

/* Gives the draft its channels, the prelude and the entry of its kind, and finishes it. */
void shadertoy_finish(Draft *draft, const g2c_input inputs[G2C_CHANNEL_COUNT]);

#endif
