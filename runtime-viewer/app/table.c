/* The file of `render --table`: its columns as uniforms, and its cells as their values. */
#include "runtime-viewer/app/table.h"

#include "runtime-viewer/app/cell.h"
#include "runtime-viewer/app/sheet.h"
#include "runtime-viewer/graph/stage.h"
#include "runtime-viewer/graph/uniforms.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { WHOLE = -1 };

/* What a column sets. */
typedef struct Field {
    char *name; /* without a component; NULL for a column that has no heading */
    const StagePass *pass;
    const g2c_uniform *uniform;
    size_t element;
    int component;
} Field;

struct Table {
    const char *path;
    Sheet sheet;
    Field *fields;
    size_t field_count;
    Notation notation;
    double *values; /* room for any cell's */
};

/* ---- Columns ---- */

static bool find_uniform(const Player *player, Field *field) {
    for (Stage *const *stage = player_stages(player); *stage; stage++)
        for (field->pass = (*stage)->passes; field->pass < (*stage)->passes + (*stage)->pass_count;
             field->pass++)
            if ((field->uniform = uniform_find(field->pass->info, field->name, &field->element)))
                return true;
    return false;
}

/* NumPy writes "# " before its header. The caller frees the name, also on failure. */
static bool find_field(const Player *player, const char *heading, Field *field) {
    static const char letters[] = "xyzwrgbastpq";
    *field = (Field){.name = or_exit(strdup(heading + strspn(heading, "# "))), .component = WHOLE};
    if (find_uniform(player, field))
        return true;
    char *dot = strrchr(field->name, '.');
    if (!dot || strlen(dot) != 2 || !strchr(letters, dot[1]))
        return false;
    field->component = (int)(strchr(letters, dot[1]) - letters) % 4;
    *dot = '\0';
    return find_uniform(player, field) && field->uniform->columns == 1 &&
           field->uniform->rows > 1 && (unsigned)field->component < field->uniform->rows;
}

static bool is_heading(const char *cell, const void *player) {
    Field field;
    bool found = find_field(player, cell, &field);
    free(field.name);
    return found;
}

static bool read_header(Table *table, const Player *player, Error *error) {
    const Sheet *sheet = &table->sheet;
    size_t line = sheet->rows[sheet->header].line;
    table->field_count = sheet->rows[sheet->header].count;
    table->fields = or_exit(calloc(table->field_count, sizeof *table->fields));
    for (size_t column = 0; column < table->field_count; column++) {
        const char *heading = sheet_cell(sheet, sheet->header, column);
        Field *field = &table->fields[column];
        if (*heading && !find_field(player, heading, field)) {
            fail_no_uniform(player, heading, error);
            return fail(error, G2C_BAD_INPUT, "%s:%zu: column %zu: %s", table->path, line,
                        column + 1, error->text);
        }
        for (const Field *other = table->fields; *heading && other < field; other++)
            if (other->uniform == field->uniform && strcmp(other->name, field->name) == 0 &&
                (other->component == field->component ||
                 MIN(other->component, field->component) == WHOLE))
                return fail(error, G2C_BAD_INPUT, "%s:%zu: columns %zu and %zu both set '%s'",
                            table->path, line, (size_t)(other - table->fields) + 1, column + 1,
                            heading);
    }
    if (sheet->header)
        note("%s: what comes before line %zu is taken for a title", table->path, line);
    return true;
}

/* ---- Cells ---- */

/* Leaves the numbers in the table's `values`, and returns how many: 0 after an error. */
static size_t read_cell(Table *table, size_t row, size_t column, Error *error) {
    const Field *field = &table->fields[column];
    const g2c_uniform *uniform = field->uniform;
    bool whole_array = uniform->count > 1 && strcmp(field->name, uniform->name) == 0;
    bool list = field->component == WHOLE && (whole_array || uniform_components(uniform) > 1);
    size_t count = cell_numbers(sheet_cell(&table->sheet, row, column), list, &table->notation,
                                table->values, error);
    if (count && setting_check(uniform, field->element, table->values, count, error))
        return count;
    return fail(error, G2C_BAD_INPUT, "%s:%zu: column '%s': %s", table->path,
                table->sheet.rows[row].line, sheet_cell(&table->sheet, table->sheet.header, column),
                error->text);
}

/* A first column without a heading holds the rows' labels, as pandas and R write them. */
static bool check_row(Table *table, size_t row, Error *error) {
    const Sheet *sheet = &table->sheet;
    for (size_t column = 0; column < MAX(table->field_count, sheet->rows[row].count); column++) {
        if (column < table->field_count && table->fields[column].name) {
            if (!read_cell(table, row, column, error))
                return false;
        } else if (column > 0 && *sheet_cell(sheet, row, column)) {
            return fail(error, G2C_BAD_INPUT, "%s:%zu: column %zu has no heading, but holds '%s'%s",
                        table->path, sheet->rows[row].line, column + 1,
                        sheet_cell(sheet, row, column),
                        sheet->delimiter == ',' ? "; a cell with commas needs quotes" : "");
        }
    }
    return true;
}

static bool check_rows(Table *table, Error *error) {
    const Sheet *sheet = &table->sheet;
    size_t longest = 1;
    for (size_t i = 0; i < sheet->cell_count; i++)
        longest = MAX(longest, strlen(sheet->cells[i]));
    table->values = or_exit(calloc(longest, sizeof *table->values));
    table->notation.semicolons = sheet->delimiter == ';';
    /* The first time round only learns the notation, which a late cell may be the first to show. */
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++)
        check_row(table, row, error);
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++)
        if (!check_row(table, row, error))
            return false;
    return table_rows(table) > 0 ||
           fail(error, G2C_BAD_INPUT, "%s has no row below its headings", table->path);
}

/* ---- The table ---- */

Table *table_read(const char *path, const Player *player, Error *error) {
    Table *table = or_exit(calloc(1, sizeof *table));
    table->path = path;
    if (sheet_read(&table->sheet, path, is_heading, player, error) &&
        (table->sheet.row_count || fail(error, G2C_BAD_INPUT, "%s is empty", path)) &&
        read_header(table, player, error) && check_rows(table, error))
        return table;
    table_free(table);
    return NULL;
}

void table_free(Table *table) {
    if (!table)
        return;
    for (size_t i = 0; i < table->field_count; i++)
        free(table->fields[i].name);
    free(table->fields);
    free(table->values);
    sheet_free(&table->sheet);
    free(table);
}

size_t table_rows(const Table *table) {
    return table->sheet.row_count - table->sheet.header - 1;
}

static bool set_component(Player *player, const Field *field, double value, Error *error) {
    Vector vector;
    uniform_load(field->uniform, field->element, field->pass->uniforms, vector.values,
                 field->uniform->rows);
    vector.values[field->component] = value;
    return player_set_uniform(player, field->name, vector.values, field->uniform->rows, error);
}

bool table_apply(Table *table, size_t row, const Arguments *arguments, Player *player, double *time,
                 Error *error) {
    for (size_t column = 0; column < table->field_count; column++)
        if (table->fields[column].name)
            player_forget_uniform(player, table->fields[column].name);
    bool ok = apply_settings(arguments, player, error);
    for (size_t column = 0; ok && column < table->field_count; column++) {
        const Field *field = &table->fields[column];
        if (!field->name)
            continue;
        size_t count = read_cell(table, table->sheet.header + 1 + row, column, error);
        if (field->uniform->role == G2C_ROLE_TIME) {
            player_forget_uniform(player, field->name);
            *time = *table->values;
        } else if (field->component == WHOLE) {
            ok = player_set_uniform(player, field->name, table->values, count, error);
        } else {
            ok = set_component(player, field, *table->values, error);
        }
    }
    return ok;
}
