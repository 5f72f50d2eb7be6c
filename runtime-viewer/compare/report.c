/* The pictures that compare writes: a side-by-side PNG, or an HTML gallery. */
#include "runtime-viewer/compare/comparison.h"

#include "runtime-viewer/app/font.h"
#include "runtime-viewer/output/still.h"

#include <png.h>

enum { CAPTION_HEIGHT = 26, CAPTION_PIXELS = 13, CAPTION_MARGIN = 8 };

/* ---- Side by side ---- */

static void write_caption(SDL_Surface *sheet, TTF_Font *font, SDL_Rect room, const char *text) {
    SDL_Surface *line = TTF_RenderUTF8_Blended(font, text, (SDL_Color){232, 235, 242, 255});
    if (!line)
        return;
    SDL_Rect shown = {0, 0, room.w - 2 * CAPTION_MARGIN, line->h};
    SDL_BlitSurface(line, &shown, sheet,
                    &(SDL_Rect){room.x + CAPTION_MARGIN, (room.h - line->h) / 2, 0, 0});
    SDL_FreeSurface(line);
}

static void write_captions(SDL_Surface *sheet, const Comparison *comparison) {
    char texts[PANEL_COUNT][3 * LABEL_SIZE];
    snprintf(texts[PANEL_OURS], sizeof *texts, "%s: %s", comparison->backend,
             comparison->devices[0]);
    snprintf(texts[PANEL_DRIVER], sizeof *texts, "driver: %s", comparison->devices[1]);
    snprintf(texts[PANEL_MAP], sizeof *texts, "%.2f%% of pixels differ",
             comparison->difference.percent_off);
    TTF_Font *font = font_open(CAPTION_PIXELS);
    int width = sheet->w / PANEL_COUNT;
    SDL_FillRect(sheet, &(SDL_Rect){0, 0, sheet->w, CAPTION_HEIGHT},
                 SDL_MapRGB(sheet->format, 18, 20, 27));
    for (int i = 0; font && i < PANEL_COUNT; i++)
        write_caption(sheet, font, (SDL_Rect){i * width, 0, width, CAPTION_HEIGHT}, texts[i]);
    font_close(font);
}

bool side_by_side_save(const Arguments *arguments, const Comparison *comparison, Error *error) {
    unsigned width = PANEL_COUNT * arguments->width, height = arguments->height + CAPTION_HEIGHT;
    SDL_Surface *sheet =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!sheet)
        return fail_out_of_memory(error);
    write_captions(sheet, comparison);
    memcpy((char *)sheet->pixels + CAPTION_HEIGHT * sheet->pitch, comparison->strip,
           strip_bytes(arguments));
    bool ok = png_save(arguments->out, pixels_top_first(sheet->pixels, G2C_RGBA8, width, height),
                       width, height, error);
    SDL_FreeSurface(sheet);
    return ok;
}

/* ---- The gallery ---- */

static void write_escaped(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

static void write_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    write_escaped(out, text);
    fprintf(out, "</%s>\n", tag);
}

static void write_base64(FILE *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = SDL_min(size - at, 3);
        unsigned group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (unsigned)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            fputc(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

/* The first `panels` of the strip. */
static void write_picture(FILE *out, const Arguments *arguments, const Comparison *comparison,
                          unsigned panels) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = panels * arguments->width,
                       .height = arguments->height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    unsigned char *bytes = malloc(size);
    if (bytes && png_image_write_to_memory(&image, bytes, &size, 0, comparison->strip,
                                           4 * PANEL_COUNT * arguments->width, NULL)) {
        fprintf(
            out,
            "<img alt=\"\" loading=\"lazy\" style=\"width:%.2f%%\" src=\"data:image/png;base64,",
            100.0 * panels / PANEL_COUNT);
        write_base64(out, bytes, size);
        fputs("\">\n", out);
    }
    free(bytes);
}

void gallery_begin(FILE *out) {
    fputs(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>glsl2cuda against the OpenGL driver</title>\n<style>\n"
        "body { display: flex; flex-direction: column; gap: 16px; max-width: 1200px; margin: auto;\n"
        "       padding: 24px; background: #12141b; color: #e8ebf2; font: 15px system-ui, sans-serif }\n"
        "header { order: -30000 }\n"
        "section { padding: 12px 16px; border-radius: 8px; background: #1c1f29 }\n"
        "h2 { margin: 0; font-size: 16px; overflow-wrap: anywhere }\n"
        "p, pre { margin: 6px 0; color: #959cad; white-space: pre-wrap }\n"
        "img { display: block; margin-top: 10px; image-rendering: pixelated }\n"
        "b { float: right; color: #959cad }\n"
        ".same b { color: #7fdc8f } .different b { color: #f5c86b } .failed b { color: #ff7f7f }\n"
        "</style>\n<body>\n",
        out);
}

/* Entries are written as they come, and the style sheet's `order` sorts them. */
static int rank(const Comparison *comparison) {
    if (comparison->measured)
        return -(int)(100 * comparison->difference.percent_off);
    return comparison->verdict == VERDICT_FAILED ? -20000 : 1;
}

void gallery_add(FILE *out, const Arguments *arguments, const char *path,
                 const Comparison *comparison) {
    const char *verdict = verdict_names[comparison->verdict];
    fprintf(out, "<section class=\"%s\" style=\"order:%d\"><b>%s</b>\n", verdict, rank(comparison),
            verdict);
    write_element(out, "h2", path);
    char credit[3 * LABEL_SIZE];
    snprintf(credit, sizeof credit, "%s%s%s", comparison->title, *comparison->author ? " by " : "",
             comparison->author);
    if (*credit)
        write_element(out, "p", credit);
    char *text = comparison_text(comparison);
    write_element(out, comparison->measured ? "p" : "pre", text);
    free(text);
    if (comparison->ours_drawn)
        write_picture(out, arguments, comparison, comparison->measured ? PANEL_COUNT : 1);
    fputs("</section>\n", out);
}

void gallery_end(FILE *out, const char *summary, const char *devices) {
    fputs("<header>\n", out);
    write_element(out, "h1", summary);
    write_element(out, "p", devices);
    fputs(
        "<p>Left: ours. Middle: the driver's. Right: the difference, blue within the tolerance and "
        "red to white beyond it.</p>\n</header>\n</body>\n</html>\n",
        out);
}
