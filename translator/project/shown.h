/* --pass: makes another pass's output the picture. */
#ifndef G2C_PROJECT_SHOWN_H
#define G2C_PROJECT_SHOWN_H

#include "translator/project/project.h"

void show_pass(Context *cx, Project *project, const char *name);

#endif
