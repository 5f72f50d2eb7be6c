/* Tells whether an OpenEXR file is whole, since ffmpeg decodes one that is not without a word. */
#include "runtime-viewer/media/bitmap.h"

#include <stdint.h>
#include <string.h>

enum { VERSION_AT = 4, HEADER_AT = 8, TILED = 0x200, DEEP_OR_IN_PARTS = 0x1800 };

/* Little-endian. Past the end it gives UINT32_MAX, which leads past the end again. */
static uint64_t number_at(Bytes file, uint64_t at, size_t size) {
    uint64_t number = 0;
    if (at > file.size || size > file.size - at)
        return UINT32_MAX;
    memcpy(&number, file.data + at, size);
    return number;
}

/* Each attribute is a name, a type, a size and a value. An empty name ends them. */
static uint64_t header_end(Bytes file) {
    uint64_t at = HEADER_AT;
    while (at < file.size && file.data[at]) {
        for (int text = 0; text < 2 && at < file.size; text++)
            at += strnlen((const char *)file.data + at, file.size - at) + 1;
        at += sizeof(uint32_t) + number_at(file, at, sizeof(uint32_t));
    }
    return at + 1;
}

/* A table of offsets leads to the chunks, which follow it. Each has its place, then its size. */
bool exr_is_cut_short(Bytes file) {
    uint64_t version = number_at(file, VERSION_AT, sizeof(uint32_t));
    if (file.size < HEADER_AT || memcmp(file.data, "v/1\1", VERSION_AT) != 0 ||
        version & DEEP_OR_IN_PARTS)
        return false;
    uint64_t place_size = (version & TILED ? 4 : 1) * sizeof(uint32_t), first = UINT64_MAX;
    for (uint64_t at = header_end(file); at < first; at += sizeof(uint64_t)) {
        uint64_t chunk = number_at(file, at, sizeof(uint64_t));
        if (chunk <= at || chunk >= file.size)
            return true;
        uint64_t size_at = chunk + place_size;
        if (size_at + sizeof(uint32_t) + number_at(file, size_at, sizeof(uint32_t)) > file.size)
            return true;
        first = chunk < first ? chunk : first;
    }
    return false;
}
