/* A CSV file as rows of cells, through libcsv. */
#include "runtime-viewer/app/sheet.h"

#include "support/cli/messages.h"
#include "support/files.h"

#include <csv.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    Sheet *sheet;
    SheetRow row; /* under way */
    size_t line;
    bool has_text;
} Reader;

/* Makes room for one more, by doubling. */
static void *grown(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : or_exit(reallocarray(items, count ? 2 * count : 1, size));
}

static void take_cell(void *field, size_t size, void *data) {
    Reader *reader = data;
    Sheet *sheet = reader->sheet;
    const char *text = field ? field : "";
    for (; size && strchr(" \t\r\n", text[size - 1]); size--)
        continue;
    for (; size && strchr(" \t\r\n", *text); size--)
        text++;
    sheet->cells = (char **)grown((void *)sheet->cells, sheet->cell_count, sizeof(char *));
    sheet->cells[sheet->cell_count++] = or_exit(strndup(text, size));
    if (reader->row.count++ == 0)
        reader->row.line = reader->line;
    reader->has_text |= size > 0;
}

static void end_row(int terminator, void *data) {
    (void)terminator;
    Reader *reader = data;
    Sheet *sheet = reader->sheet;
    if (reader->has_text) {
        sheet->rows = grown(sheet->rows, sheet->row_count, sizeof *sheet->rows);
        sheet->rows[sheet->row_count++] = reader->row;
    }
    reader->row = (SheetRow){.first = sheet->cell_count};
    reader->has_text = false;
}

static int is_space(unsigned char c) {
    return c == ' ';
}

/* It goes a line at a time, since libcsv does not count them. */
static void parse(Sheet *sheet, const char *text, char delimiter) {
    *sheet = (Sheet){.delimiter = delimiter};
    Reader reader = {.sheet = sheet};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\r\n");
        length += strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        reader.line++;
        require_memory(csv_parse(&parser, text, length, take_cell, end_row, &reader) == length);
    }
    csv_fini(&parser, take_cell, end_row, &reader);
    csv_free(&parser);
}

/* Returns how many headings it has. */
static size_t find_header(Sheet *sheet, IsHeading *is_heading, const void *data) {
    for (size_t row = 0, found = 0; row < sheet->row_count; row++) {
        for (size_t column = 0; column < sheet->rows[row].count; column++)
            found += is_heading(sheet_cell(sheet, row, column), data);
        if (found) {
            sheet->header = row;
            return found;
        }
    }
    return 0;
}

/* A single column has no delimiter, and its commas are its cells' own: so the comma comes last. */
static void parse_best(Sheet *sheet, const char *text, IsHeading *is_heading, const void *data) {
    size_t most = 0;
    for (const char *delimiter = "\t;|,"; *delimiter; delimiter++) {
        Sheet tried;
        parse(&tried, text, *delimiter);
        size_t headings = find_header(&tried, is_heading, data);
        if (headings > most || !sheet->row_count ||
            (headings == most && tried.row_count &&
             tried.rows[tried.header].count > sheet->rows[sheet->header].count)) {
            sheet_free(sheet);
            *sheet = tried;
            most = headings;
        } else {
            sheet_free(&tried);
        }
    }
}

bool sheet_read(Sheet *sheet, const char *path, IsHeading *is_heading, const void *data,
                Error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    *sheet = (Sheet){0};
    size_t size = 0;
    char *text = file_read(path, &size);
    if (!text)
        return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    bool is_text = strlen(text) == size;
    if (is_text)
        parse_best(sheet, text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0), is_heading,
                   data);
    free(text);
    return is_text ||
           fail(error, G2C_BAD_INPUT, "%s is a workbook or UTF-16; save it as CSV in UTF-8", path);
}

void sheet_free(Sheet *sheet) {
    for (size_t i = 0; i < sheet->cell_count; i++)
        free(sheet->cells[i]);
    free((void *)sheet->cells);
    free(sheet->rows);
    *sheet = (Sheet){0};
}

const char *sheet_cell(const Sheet *sheet, size_t row, size_t column) {
    return column < sheet->rows[row].count ? sheet->cells[sheet->rows[row].first + column] : "";
}
