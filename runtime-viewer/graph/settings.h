/* The values that a user has given to uniforms, by name. */
#ifndef G2C_RUN_GRAPH_SETTINGS_H
#define G2C_RUN_GRAPH_SETTINGS_H

#include "runtime-viewer/base/error.h"

typedef struct Setting {
    char *name;
    double *values;
    size_t count;
} Setting;

/* Zeroed, it is empty. */
typedef struct Settings {
    Setting *items;
    size_t count;
} Settings;

/* Copies the setting, and forgets an earlier one of that name. */
bool settings_put(Settings *settings, const char *name, const double *values, size_t count,
                  Error *error);
void settings_forget(Settings *settings, const char *name);
void settings_free(Settings *settings);

/* Whether the values suit the uniform from `element` on. */
bool setting_check(const g2c_uniform *uniform, size_t element, const double *values, size_t count,
                   Error *error);

/* Its two halves: for the number of values, and for each of them. */
bool setting_check_count(const g2c_uniform *uniform, size_t element, size_t count, Error *error);
bool setting_check_value(const g2c_uniform *uniform, double value, Error *error);

/* Stores each setting that names a uniform of the pass and suits it. */
void settings_apply(const Settings *settings, const g2c_pass *pass, void *uniforms);

#endif
