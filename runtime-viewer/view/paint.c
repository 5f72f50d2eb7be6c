/* Draws with OpenGL 2.1, which every desktop and remote display has. */
#include "runtime-viewer/view/paint.h"

#include <math.h>

enum { FONT_PIXELS = 13, DISC_SIDE = 32, LONGEST_LINE = 1024, ELLIPSIS = 0x2026 };

bool box_holds(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

Box box_inset(Box box, float margin) {
    return (Box){box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin};
}

Colour colour_from(const float rgb[3]) {
    uint8_t bytes[4];
    pixel_store(bytes, G2C_RGBA8, (const float[]){rgb[0], rgb[1], rgb[2], 1});
    return (Colour)bytes[0] << 24 | (Colour)bytes[1] << 16 | (Colour)bytes[2] << 8 | bytes[3];
}

/* ---- Pictures ---- */

void picture_store(Picture *picture, unsigned width, unsigned height, const void *pixels) {
    if (!picture->texture)
        glGenTextures(1, &picture->texture);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    if (picture->width == width && picture->height == height) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        return;
    }
    picture->width = width;
    picture->height = height;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Pixels picture_fetch(const Picture *picture, Error *error) {
    void *data = new_zeroed((size_t)picture->width * picture->height, pixel_size(G2C_RGBA8), error);
    if (data && picture->texture) {
        glBindTexture(GL_TEXTURE_2D, picture->texture);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, data);
    }
    return pixels_bottom_first(data, G2C_RGBA8, picture->width);
}

void picture_free(Picture *picture) {
    if (picture->texture)
        glDeleteTextures(1, &picture->texture);
    *picture = (Picture){0};
}

/* ---- Shapes ---- */

/* Fills a box with a part of a texture, or with the colour alone if that is 0. */
static void quad(Box box, GLuint texture, Box part, Colour colour) {
    static const Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glBindTexture(GL_TEXTURE_2D, texture);
    glColor4ub(colour >> 24, colour >> 16, colour >> 8, colour);
    glBegin(GL_QUADS);
    for (size_t i = 0; i < SDL_arraysize(corners); i++) {
        glTexCoord2f(part.x + corners[i].x * part.width, part.y + corners[i].y * part.height);
        glVertex2f(box.x + corners[i].x * box.width, box.y + corners[i].y * box.height);
    }
    glEnd();
}

void paint_picture(const Painter *painter, const Picture *picture, float left) {
    Box box = painter->window;
    box.x = left * box.width;
    box.width -= box.x;
    glDisable(GL_BLEND);
    if (picture->texture)
        quad(box, picture->texture, (Box){left, 1, 1 - left, -1}, UINT32_MAX);
    glEnable(GL_BLEND);
}

void paint_box(Box box, Colour colour) {
    quad(box, 0, (Box){0}, colour);
}

/* The corners are the quarters of a disc, whose middle is stretched over the rest. */
void paint_rounded(const Painter *painter, Box box, float radius, Colour colour) {
    static const float parts[] = {0, 0.5F, 0.5F, 1};
    radius = fminf(radius * painter->scale, fminf(box.width, box.height) / 2);
    const float xs[] = {box.x, box.x + radius, box.x + box.width - radius, box.x + box.width};
    const float ys[] = {box.y, box.y + radius, box.y + box.height - radius, box.y + box.height};
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++)
            quad((Box){xs[i], ys[row], xs[i + 1] - xs[i], ys[row + 1] - ys[row]},
                 row == 1 || i == 1 ? 0 : painter->disc.texture,
                 (Box){parts[i], parts[row], 0.5F, 0.5F}, colour);
}

Box paint_panel(const Painter *painter, Point at, Point anchor, float columns, float lines) {
    float padding = roundf(10 * painter->scale);
    Box room = box_inset(painter->window, padding);
    Box panel = {.width = fminf(columns * painter->cell + 2 * padding, room.width),
                 .height = roundf(lines * painter->line) + 2 * padding};
    panel.x = fminf(at.x - anchor.x * panel.width, room.x + room.width - panel.width);
    panel.y = fminf(at.y - anchor.y * panel.height, room.y + room.height - panel.height);
    panel.x = roundf(fmaxf(panel.x, room.x));
    panel.y = roundf(fmaxf(panel.y, room.y));
    paint_rounded(painter, panel, 8, COLOUR_PANEL);
    return box_inset(panel, padding);
}

/* ---- Text ---- */

static const Picture *glyph_for(Painter *painter, uint32_t character) {
    Glyph *glyph = &painter->glyphs[character % GLYPH_SLOTS];
    if (glyph->character == character)
        return &glyph->picture;
    glyph->character = character;
    picture_free(&glyph->picture);
    SDL_Color white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    SDL_Surface *surface = TTF_RenderGlyph32_Blended(painter->font, character, white);
    if (surface) { /* it is white, so the order of its colours does not matter */
        glPixelStorei(GL_UNPACK_ROW_LENGTH, surface->pitch / surface->format->BytesPerPixel);
        picture_store(&glyph->picture, surface->w, surface->h, surface->pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
    SDL_FreeSurface(surface);
    return &glyph->picture;
}

size_t text_columns(const char *text) {
    return SDL_utf8strlen(text);
}

void paint_text(Painter *painter, Box box, Align align, Colour colour, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint32_t *characters =
        (uint32_t *)SDL_iconv_string("UTF-32LE", "UTF-8", text, strlen(text) + 1);
    size_t count = 0, room = (size_t)fmaxf(box.width / painter->cell + 0.01F, 0);
    while (painter->font && characters && characters[count] && count < room)
        count++;
    if (count > 0 && characters[count])
        characters[count - 1] = ELLIPSIS;
    float x = roundf(box.x + (box.width - count * painter->cell) * align / 2);
    for (size_t i = 0; i < count; i++) {
        if (characters[i] <= ' ')
            continue;
        const Picture *glyph = glyph_for(painter, characters[i]);
        float y = roundf(box.y + (painter->line - TTF_FontHeight(painter->font)) / 2);
        quad((Box){x + i * painter->cell, y, glyph->width, glyph->height}, glyph->texture,
             (Box){0, 0, 1, 1}, colour);
    }
    SDL_free(characters);
}

/* ---- The painter ---- */

static void make_disc(Picture *disc) {
    uint8_t texels[DISC_SIDE][DISC_SIDE][4];
    const float radius = DISC_SIDE / 2.0F;
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            float inside = radius - hypotf(x + 0.5F - radius, y + 0.5F - radius);
            pixel_store(texels[y][x], G2C_RGBA8, (const float[]){1, 1, 1, inside / 2 + 0.5F});
        }
    }
    picture_store(disc, DISC_SIDE, DISC_SIDE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void painter_free(Painter *painter) {
    for (size_t i = 0; i < GLYPH_SLOTS; i++)
        picture_free(&painter->glyphs[i].picture);
    picture_free(&painter->disc);
    font_close(painter->font);
    *painter = (Painter){0};
}

static void rescale(Painter *painter, float scale) {
    painter_free(painter);
    int pixels = (int)lroundf(FONT_PIXELS * scale), advance = pixels * 3 / 5;
    painter->font = font_open(pixels);
    if (painter->font)
        TTF_GlyphMetrics32(painter->font, 'm', NULL, NULL, NULL, NULL, &advance);
    painter->scale = scale;
    painter->cell = advance;
    painter->line = roundf(pixels * 1.4F);
    make_disc(&painter->disc);
}

void paint_begin(Painter *painter, unsigned width, unsigned height, float scale) {
    if (scale != painter->scale)
        rescale(painter, scale);
    painter->window = (Box){0, 0, width, height};
    glViewport(0, 0, width, height);
    glLoadIdentity();
    glOrtho(0, width, height, 0, -1, 1);
    glEnable(GL_TEXTURE_2D);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    /* The window stays opaque, or a compositor could show the desktop through it. */
    glClearColor(0, 0, 0, 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
}
