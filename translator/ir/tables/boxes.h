/* Which keys a cell table has entries for. That is a guess from the profile: a key outside the box
 * only costs time. */
#ifndef G2C_IR_TABLES_BOXES_H
#define G2C_IR_TABLES_BOXES_H

#include "translator/ir/analysis/analysis.h"

/* Floats in the box must stay exact when a lookup adds 2^23 to them. */
enum { LONGEST_AXIS = 1 << 22 };

typedef struct Box {
    double low[TABLE_MAX_KEYS], high[TABLE_MAX_KEYS];
} Box;

/* One place in the code that is to read a table. */
typedef struct Site {
    Node *keys[TABLE_MAX_KEYS];
    const Observation *seen[TABLE_MAX_KEYS];
    Interval ranges[TABLE_MAX_KEYS];
    unsigned key_count;
    NodeList fields;
    bool lasting;
    double work; /* of one entry */
    Box box;
    Routine *routine;
    IrTable *table;
} Site;

typedef LIST(Site) SiteList;

/* Between the least and the greatest of a value's samples. */
double ir_seen_span(const Observation *seen);

/* Gives the site the least box that it needs, and returns the share of its lookups that this
 * serves. */
double ir_fit_box(Site *site);

/* What filling the site's table costs each pixel of a frame. */
double ir_filling_work(const Site *site);

/* Gives the sites their tables, in their order and for as long as there is room. Sites with the
 * same routine share one. */
void ir_share_tables(Module *module, SiteList sites);

#endif
