/* Finds built-ins, and the pieces of the header that they need. */
#include "compat-header/pieces.h"
#include "compat-header/tables.h"

#include <string.h>

typedef const char *NameAt(size_t index);

/* The first index whose name is not below `name`, or with `after`, is above it. */
static size_t bisect(NameAt *name_at, size_t count, const char *name, bool after) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(name_at(middle), name) < after)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *overload_name(size_t index) {
    return builtin_overloads[index].name;
}

const BuiltinOverload *builtin_find(const char *name, size_t *count) {
    size_t first = bisect(overload_name, builtin_overload_count, name, false);
    *count = 0;
    if (first == builtin_overload_count || strcmp(overload_name(first), name) != 0)
        return NULL;
    *count = bisect(overload_name, builtin_overload_count, name, true) - first;
    return &builtin_overloads[first];
}

/* ---- Pieces ---- */

typedef enum Match { MATCH_EXACT, MATCH_GENERIC, MATCH_NAME } Match;

static const char *key_name(size_t index) {
    return piece_strings + piece_keys[index].name;
}

size_t header_uses_size(void) {
    return (piece_count + 7) / 8;
}

static bool is_used(const HeaderUses *uses, size_t piece) {
    return ((const uint8_t *)uses)[piece / 8] >> piece % 8 & 1;
}

static void use_piece(HeaderUses *uses, size_t piece) {
    if (is_used(uses, piece))
        return;
    ((uint8_t *)uses)[piece / 8] |= 1 << piece % 8;
    for (size_t i = piece_entries[piece].needs; i < piece_entries[piece + 1].needs; i++)
        use_piece(uses, piece_needs[i]);
}

/* Vectors and matrices of all scalar types share their members. */
static GlslTypeId float_form(GlslTypeId type) {
    return glsl_type_id(SCALAR_FLOAT, glsl_types[type].rows, glsl_types[type].columns);
}

static bool takes(const PieceKey *key, const GlslTypeId *parameters, size_t count, Match match) {
    if (key->parameter_count != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        GlslTypeId wanted = piece_strings[key->parameters + i];
        GlslTypeId given = key->owner ? float_form(parameters[i]) : parameters[i];
        if (wanted != given && (wanted || match == MATCH_EXACT))
            return false;
    }
    return true;
}

static bool use_matches(HeaderUses *uses, GlslTypeId owner, const char *name,
                        const GlslTypeId *parameters, size_t count, Match match) {
    bool found = false;
    size_t end = bisect(key_name, piece_key_count, name, true);
    for (size_t i = bisect(key_name, piece_key_count, name, false); i < end; i++) {
        const PieceKey *key = &piece_keys[i];
        if (key->owner == owner && (match == MATCH_NAME || takes(key, parameters, count, match))) {
            use_piece(uses, key->piece);
            found = true;
        }
    }
    return found;
}

void header_use_name(HeaderUses *uses, const char *name) {
    use_matches(uses, 0, name, NULL, 0, MATCH_NAME);
}

void header_use_function(HeaderUses *uses, GlslTypeId owner, const char *name,
                         const GlslTypeId *parameters, size_t count) {
    if (owner && strcmp(name, glsl_types[owner].name) == 0) {
        header_use_name(uses, name);
        name = "constructor";
    }
    for (Match match = MATCH_EXACT; match <= MATCH_NAME; match++)
        if (use_matches(uses, float_form(owner), name, parameters, count, match))
            return;
}

void header_write(const HeaderUses *uses, HeaderSink *sink, void *context) {
    for (size_t i = 0; i < piece_count; i++)
        if (is_used(uses, i))
            sink(context, piece_text + piece_entries[i].text,
                 piece_entries[i + 1].text - piece_entries[i].text);
}

const char *header_pipeline_text(void) {
    return piece_text + piece_entries[piece_count].text;
}

const char *header_text(void) {
    return piece_text;
}
