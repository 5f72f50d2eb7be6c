/* A CSV file as rows of cells. */
#ifndef G2C_RUN_APP_SHEET_H
#define G2C_RUN_APP_SHEET_H

#include "runtime-viewer/base/error.h"

typedef struct SheetRow {
    size_t line;         /* where it starts, from 1 */
    size_t first, count; /* of the sheet's cells */
} SheetRow;

/* It has no row whose cells are all empty. */
typedef struct Sheet {
    char delimiter;
    char **cells; /* without the spaces around them */
    SheetRow *rows;
    size_t cell_count, row_count;
    size_t header; /* the first row with a heading in it, or else 0 */
} Sheet;

typedef bool IsHeading(const char *cell, const void *data);

/* Takes the delimiter that finds the most headings. Call sheet_free() after a failure too. */
bool sheet_read(Sheet *sheet, const char *path, IsHeading *is_heading, const void *data,
                Error *error);
void sheet_free(Sheet *sheet);

/* "" past the row's end. */
const char *sheet_cell(const Sheet *sheet, size_t row, size_t column);

#endif
