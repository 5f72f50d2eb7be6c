/* Decodes UTF-8 without regard to the locale. */
#include "translator/base/utf8.h"

Character utf8_decode(const char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    Character first_byte = {bytes[0], 1, bytes[0] < 0x80};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return first_byte;
    unsigned size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (unsigned i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return first_byte;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < smallest[size] || code > 0x10FFFF || surrogate)
        return first_byte;
    return (Character){code, size, true};
}

bool utf8_is_printable(Character character) {
    uint32_t code = character.code;
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return character.valid && !control && !reorders;
}

void utf8_put_safely(FILE *out, const char *text, size_t size) {
    for (size_t i = 0; i < size && text[i];) {
        Character character = utf8_decode(text + i);
        if (utf8_is_printable(character) || text[i] == '\t')
            fwrite(text + i, 1, character.size, out);
        else
            fputs(UTF8_REPLACEMENT, out);
        i += character.size;
    }
}
