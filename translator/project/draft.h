/* A pass while a dialect puts it together: read it, offer the host's names, finish it. */
#ifndef G2C_PROJECT_DRAFT_H
#define G2C_PROJECT_DRAFT_H

#include "translator/project/project.h"
#include "translator/project/survey.h"

typedef struct Draft {
    Context *cx;
    Project *project;
    Pass pass;
    /* A dialect may change these before draft_read. */
    LIST(Source *) sources; /* at first, the project's file */
    Language language;
    LIST(g2c_define) macros;
    /* From draft_read on. */
    Preprocessed text;
    Survey survey;
    LIST(HostDirective) directives; /* the VS Code extension's */
    struct Module *modules;         /* glslify's */
    bool overridden;                /* the options have changed its tokens */
} Draft;

/* How the host calls the shader. */
typedef struct Entry {
    const char *name, *signature;
    const char *statements; /* gl_shade's */
} Entry;

extern const Entry main_entry;

/* Starts with the language, macros and names of the project's dialect. */
Draft *draft_new(Context *cx, Project *project, g2c_pass_kind kind, const char *name);

/* Preprocesses and surveys the sources, unless that has been done. */
void draft_read(Draft *draft);

/* Reads the sources again, with a text of the host's after them, where the author's macros reach.
 */
void draft_append(Draft *draft, const char *text);

/* A later offer of a name replaces an earlier one's meaning. The table ends with a zeroed row. */
void draft_offer(Draft *draft, HostName name);
void draft_offer_all(Draft *draft, const HostName *table);

/* Offers a uniform that the host declares. */
void draft_offer_uniform(Draft *draft, const char *type, HostName name);

/* Feeds the sampler `name` from a pass. Such inputs leave the first channels to the user's files.
 */
void draft_offer_pass(Draft *draft, HostName name, g2c_input input);

/* Parses the pass with the prelude that it needs, and appends it to the project. */
void draft_finish(Draft *draft, const Entry *entry);

Source *host_source(Draft *draft, const char *text);

#endif
