/* ShaderToy shaders in plain files, wired up as the VS Code extension has it: #iChannel0 and
 * #iUniform lines. */
#ifndef G2C_PROJECT_VSCODE_H
#define G2C_PROJECT_VSCODE_H

#include "translator/project/draft.h"
#include "translator/project/export.h"

bool is_vscode_directive(const HostDirective *directive);

/* Finishes the draft and the passes that it names. */
void vscode_load(Draft *image);

/* Fills the project's files with the export in this form. */
void vscode_unpack(Context *cx, Project *project, const Export *export);

/* The words of those lines, by g2c_input_kind, g2c_pass_kind and g2c_wrap; NULL where none is. */
extern const char *const live_input_words[G2C_INPUT_PASS + 1],
    *const pass_words[G2C_PASS_IMAGE + 1], *const wrap_words[G2C_WRAP_MIRROR + 1];

#endif
