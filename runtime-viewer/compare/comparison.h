/* One shader's picture on a back end, held against the OpenGL driver's. */
#ifndef G2C_RUN_COMPARE_COMPARISON_H
#define G2C_RUN_COMPARE_COMPARISON_H

#include "runtime-viewer/app/setup.h"
#include "runtime-viewer/compare/difference.h"

typedef enum Verdict {
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_FAILED,
    VERDICT_SKIPPED,
    VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

typedef struct Criteria {
    unsigned tolerance; /* in levels */
    double percent;     /* of the pixels that may be beyond it */
    bool alone;         /* the only shader named: what would be a skip is a failure */
} Criteria;

enum { PANEL_OURS, PANEL_DRIVER, PANEL_MAP, PANEL_COUNT };
enum { LABEL_SIZE = 256 };

/* It holds no pointer, since it passes between processes. */
typedef struct Comparison {
    Verdict verdict;
    bool ours_drawn, measured;
    bool fatal; /* the fault is not the shader's, and nothing is to be written */
    Difference difference;
    Error error; /* unless it was measured */
    char title[LABEL_SIZE], author[LABEL_SIZE], unset_reads[LABEL_SIZE];
    char backend[LABEL_SIZE], devices[2][LABEL_SIZE]; /* ours, and the driver's */
    unsigned char strip[]; /* where it is wanted: RGBA8 panels side by side, top row first */
} Comparison;

size_t strip_bytes(const Arguments *arguments);

/* Fills in a zeroed comparison. It opens the back ends, and prints nothing. */
void compare_shader(const Arguments *arguments, const Criteria *criteria, const char *path,
                    Comparison *comparison);

/* The figures, or the reason why there are none, for free(). */
char *comparison_text(const Comparison *comparison);

/* ---- report.c ---- */

/* The strip, with a caption over each panel. */
bool side_by_side_save(const Arguments *arguments, const Comparison *comparison, Error *error);

/* One HTML file that holds its pictures, and shows the worst first. */
void gallery_begin(FILE *out);
void gallery_add(FILE *out, const Arguments *arguments, const char *path,
                 const Comparison *comparison);
void gallery_end(FILE *out, const char *summary, const char *devices);

#endif
