/* NUT, the container in which raw frames and their time stamps pass to and from ffmpeg. */
#include "runtime-viewer/media/nut.h"

#include <inttypes.h>
#include <string.h>

static const char signature[] = "nut/multimedia container";
static const uint64_t main_header = 0x4e4d7a561f5f04ad, stream_header = 0x4e5311405bf2f9db,
                      sync_point = 0x4e4be4adeeca4569, info_packet = 0x4e49ab68b596ba78;

enum {
    FLAG_KEY = 1,
    FLAG_STAMP = 8,
    FLAG_STREAM = 16,
    FLAG_SIZE = 32,
    FLAG_CHECKSUM = 64,
    FLAG_MATCH = 2048,
    FLAG_PREFIX = 1024,
    FLAG_CODED = 4096
};
enum { CHECKSUM_SIZE = 4, LARGEST_SMALL = 4096, PACKET_START = 'N' };

/* ---- Reading ---- */

/* Gives 0 past the end, which ends every loop here. */
static unsigned get_byte(NutReader *reader) {
    int byte = getc(reader->stream);
    reader->offset++;
    return byte == EOF ? 0 : (unsigned)byte;
}

static bool has_ended(const NutReader *reader) {
    return feof(reader->stream) || ferror(reader->stream);
}

static uint64_t get_number(NutReader *reader) {
    uint64_t number = 0;
    unsigned byte = 0;
    do {
        byte = get_byte(reader);
        number = number << 7 | (byte & 127);
    } while (byte & 128);
    return number;
}

static int64_t get_signed(NutReader *reader) {
    uint64_t number = get_number(reader);
    return number % 2 ? (int64_t)(number / 2) + 1 : -(int64_t)(number / 2);
}

static void skip_to(NutReader *reader, uint64_t offset) {
    while (reader->offset < offset && !has_ended(reader))
        get_byte(reader);
}

static void skip_bytes(NutReader *reader) {
    uint64_t count = get_number(reader);
    skip_to(reader, reader->offset + count);
}

static void skip_numbers(NutReader *reader, int count) {
    while (count--)
        get_number(reader);
}

static Ratio get_ratio(NutReader *reader) {
    int64_t above = (int64_t)get_number(reader);
    return (Ratio){above, (int64_t)get_number(reader)};
}

/* The table comes in runs, each of which gives only the fields that change. */
static void read_codes(NutReader *reader) {
    NutCode code = {.size_unit = 1};
    for (size_t i = 0; i < NUT_CODES && !has_ended(reader);) {
        code.flags = get_number(reader);
        uint64_t fields = get_number(reader);
        code.stamp_step = fields > 0 ? get_signed(reader) : code.stamp_step;
        code.size_unit = fields > 1 ? get_number(reader) : code.size_unit;
        skip_numbers(reader, fields > 2);
        code.size = fields > 3 ? get_number(reader) : 0;
        skip_numbers(reader, fields > 4);
        uint64_t count = fields > 5 ? get_number(reader) : code.size_unit - code.size;
        skip_numbers(reader, fields > 6);
        code.prefix = fields > 7 ? get_number(reader) : code.prefix;
        for (; count > 0 && i < NUT_CODES; count--, code.size++) {
            i += i == PACKET_START;
            reader->codes[i++] = code;
        }
    }
}

static void read_main_header(NutReader *reader) {
    skip_numbers(reader, 4); /* the version, the streams, a distance, and one time base */
    reader->tick = get_ratio(reader);
    read_codes(reader);
    uint64_t count = get_number(reader);
    for (size_t i = 1; i <= count && i < NUT_PREFIXES; i++) {
        NutPrefix *prefix = &reader->prefixes[i];
        prefix->size = get_number(reader) % (sizeof prefix->bytes + 1);
        for (size_t j = 0; j < prefix->size; j++)
            prefix->bytes[j] = (unsigned char)get_byte(reader);
    }
}

static void read_stream_header(NutReader *reader) {
    skip_numbers(reader, 2);
    skip_bytes(reader); /* the pixel format, which we asked for */
    skip_numbers(reader, 1);
    reader->stamp_bits = get_number(reader) % 32;
    skip_numbers(reader, 3);
    skip_bytes(reader);
    reader->width = (unsigned)get_number(reader);
    reader->height = (unsigned)get_number(reader);
    reader->aspect = get_ratio(reader);
}

static void read_packet(NutReader *reader) {
    uint64_t kind = PACKET_START;
    for (size_t i = 1; i < sizeof kind; i++)
        kind = kind << 8 | get_byte(reader);
    uint64_t size = get_number(reader);
    skip_to(reader, reader->offset + (size > LARGEST_SMALL ? CHECKSUM_SIZE : 0));
    uint64_t end = reader->offset + size;
    if (kind == main_header)
        read_main_header(reader);
    else if (kind == stream_header)
        read_stream_header(reader);
    else if (kind == sync_point)
        reader->stamp = (int64_t)get_number(reader);
    skip_to(reader, end);
}

/* A stamp is whole, with a bit above its low bits, or is only those. */
static int64_t get_stamp(NutReader *reader) {
    int64_t coded = (int64_t)get_number(reader), mask = ((int64_t)1 << reader->stamp_bits) - 1;
    int64_t lowest = reader->stamp - mask / 2;
    return coded > mask ? coded - mask - 1 : ((coded - lowest) & mask) + lowest;
}

bool nut_next(NutReader *reader) {
    skip_to(reader, sizeof signature);
    unsigned first = 0;
    while ((first = get_byte(reader)) == PACKET_START)
        read_packet(reader);
    const NutCode *code = &reader->codes[first];
    uint64_t flags = code->flags ^ (code->flags & FLAG_CODED ? get_number(reader) : 0);
    skip_numbers(reader, (flags & FLAG_STREAM) != 0);
    reader->stamp = flags & FLAG_STAMP ? get_stamp(reader) : reader->stamp + code->stamp_step;
    reader->size = code->size + (flags & FLAG_SIZE ? get_number(reader) * code->size_unit : 0);
    skip_numbers(reader, (flags & FLAG_MATCH) != 0);
    uint64_t prefix = flags & FLAG_PREFIX ? get_number(reader) : code->prefix;
    reader->prefix = reader->prefixes[reader->size > LARGEST_SMALL ? 0 : prefix % NUT_PREFIXES];
    skip_to(reader, reader->offset + (flags & FLAG_CHECKSUM ? CHECKSUM_SIZE : 0));
    return !has_ended(reader) && reader->prefix.size <= reader->size;
}

bool nut_read(NutReader *reader, void *frame) {
    size_t rest = reader->size - reader->prefix.size;
    return fread(mempcpy(frame, reader->prefix.bytes, reader->prefix.size), 1, rest,
                 reader->stream) == rest;
}

/* ---- Writing ---- */

typedef struct Packet {
    unsigned char bytes[128];
    size_t size;
} Packet;

static void put_number(Packet *packet, uint64_t number) {
    int shift = 0;
    while (shift < 63 && number >> (shift + 7))
        shift += 7;
    for (; shift >= 0; shift -= 7)
        packet->bytes[packet->size++] = (number >> shift & 127) | (shift ? 128 : 0);
}

#define PUT_NUMBERS(packet, ...)                                                                   \
    put_numbers(packet, (const uint64_t[]){__VA_ARGS__},                                           \
                sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static void put_numbers(Packet *packet, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_number(packet, numbers[i]);
}

static void put_bytes(Packet *packet, const void *bytes, size_t size) {
    put_number(packet, size);
    memcpy(packet->bytes + packet->size, bytes, size);
    packet->size += size;
}

static void put_big_endian(Packet *packet, uint64_t number, int size) {
    while (size--)
        packet->bytes[packet->size++] = (unsigned char)(number >> 8 * size);
}

static void write_with_checksum(FILE *stream, Packet *packet) {
    uint32_t sum = 0;
    for (size_t i = 0; i < packet->size; i++) {
        sum ^= (uint32_t)packet->bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31 ? 0x04c11db7 : 0);
    }
    put_big_endian(packet, sum, CHECKSUM_SIZE);
    fwrite(packet->bytes, 1, packet->size, stream);
}

/* Empties the packet. */
static void write_packet(FILE *stream, uint64_t kind, Packet *packet) {
    Packet head = {0};
    put_big_endian(&head, kind, sizeof kind);
    put_number(&head, packet->size + CHECKSUM_SIZE);
    fwrite(head.bytes, 1, head.size, stream);
    write_with_checksum(stream, packet);
    packet->size = 0;
}

static void put_pixel_format(Packet *packet, Coding coding) {
    static const char *const common[] = {"444P", "Y42B", "I420"};
    static const char chromas[] = {0, 10, 11};
    char code[] = {coding.model == MODEL_YUV ? 'Y' : 'G', coding.alpha ? '4' : '3',
                   chromas[coding.chroma], (char)coding.depth};
    put_bytes(packet,
              coding.model == MODEL_PACKED         ? (coding.alpha ? "RGBA" : "RGB\x18")
              : coding.depth == 8 && !coding.alpha ? common[coding.chroma]
                                                   : code,
              sizeof code);
}

void nut_write_header(FILE *stream, const FilmFormat *format) {
    enum { VERSION = 3, FARTHEST_SYNC = 32767, TEXT = 2 };
    fwrite(signature, 1, sizeof signature, stream);
    Packet packet = {0};
    PUT_NUMBERS(&packet, VERSION, 1, FARTHEST_SYNC, 1, format->tick.above, format->tick.below);
    /* One run of codes, of which we use the first, and no prefixes. */
    PUT_NUMBERS(&packet, FLAG_KEY | FLAG_STAMP | FLAG_SIZE | FLAG_CHECKSUM, 6, 0, 1, 0, 0, 0,
                NUT_CODES - 1, 0);
    write_packet(stream, main_header, &packet);

    PUT_NUMBERS(&packet, 0, 0);
    put_pixel_format(&packet, format->layout.coding);
    PUT_NUMBERS(&packet, 0, 0, 0, 0, 0, 0, format->layout.width, format->layout.height,
                format->aspect.above, format->aspect.below, 0);
    write_packet(stream, stream_header, &packet);

    char rate[48];
    snprintf(rate, sizeof rate, "%" PRId64 "/%" PRId64, format->rate.above, format->rate.below);
    PUT_NUMBERS(&packet, 1, 0, 0, 0, 1);
    put_bytes(&packet, "r_frame_rate", strlen("r_frame_rate"));
    put_number(&packet, TEXT);
    put_bytes(&packet, rate, strlen(rate));
    write_packet(stream, info_packet, &packet);
}

void nut_begin_frame(FILE *stream, int64_t stamp, size_t size) {
    Packet packet = {0};
    PUT_NUMBERS(&packet, stamp, 0);
    write_packet(stream, sync_point, &packet);
    PUT_NUMBERS(&packet, 0, stamp + 1, size);
    write_with_checksum(stream, &packet);
}
