/* builtins.def, as rows and as single overloads. */
#ifndef G2C_GENERATE_TABLE_H
#define G2C_GENERATE_TABLE_H

#include "compat-header/builtins.h"
#include "compat-header/generate/support.h"

enum { NEVER = 9999 };

typedef enum RowKind {
    ROW_SECTION,
    ROW_EACH,
    ROW_WHOLE,
    ROW_DERIVATIVE,
    ROW_TEXTURE,
    ROW_RETIRED,
} RowKind;

typedef struct Versions {
    uint16_t es_since, es_until, desktop_since;
    uint64_t extensions;
} Versions;

typedef struct Row {
    RowKind kind;
    const char *signature; /* or a section's title */
    const char *loops;
    Versions versions;
    BuiltinBound bound;
    const char *modern_name;
} Row;

extern const Row table_rows[];
extern const size_t table_row_count;

typedef struct Overload {
    BuiltinOverload entry;
    const Row *row;
    const char *parameter_names[BUILTIN_MAX_PARAMETERS];
} Overload;

typedef VECTOR(Overload) Overloads;

/* In the table's order. */
Overloads table_overloads(void);

/* The parameter of that name, or NULL. */
const BuiltinParameter *overload_parameter(const Overload *overload, const char *name);

#endif
