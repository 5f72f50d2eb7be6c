/* --expose: finds the types and the values of the constants that are to become uniforms. */
#ifndef G2C_EXPOSE_H
#define G2C_EXPOSE_H

#include "translator/project/project.h"

/* Translates the input as it stands, up to lowering. Errors show in cx->error_count. */
HostNameList find_exposed(Context *cx, const char *path, const char *text, size_t size);

/* For the errors that the uniforms then caused. */
void blame_exposed(Context *cx, HostNameList exposed);

#endif
