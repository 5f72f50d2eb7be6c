/* The file of `render --table`: values for uniforms, with a row for each picture. */
#ifndef G2C_RUN_APP_TABLE_H
#define G2C_RUN_APP_TABLE_H

#include "runtime-viewer/app/setup.h"

typedef struct Table Table;

/* Checks every cell against the player's uniforms. */
Table *table_read(const char *path, const Player *player, Error *error);
void table_free(Table *table); /* takes NULL */

size_t table_rows(const Table *table);

/* Gives the player a row's values, over those of the arguments. A column for the time sets `*time`
 * instead. */
bool table_apply(Table *table, size_t row, const Arguments *arguments, Player *player, double *time,
                 Error *error);

#endif
