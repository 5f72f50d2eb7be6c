/* Draws boxes, text and pictures in the window. Coordinates are pixels from the top left. */
#ifndef G2C_RUN_VIEW_PAINT_H
#define G2C_RUN_VIEW_PAINT_H

#include "runtime-viewer/app/font.h"
#include "runtime-viewer/base/pixels.h"

#include <epoxy/gl.h>

typedef uint32_t Colour; /* 0xRRGGBBAA */

#define COLOUR_PANEL 0x12141be0U
#define COLOUR_WELL 0xffffff1cU
#define COLOUR_TEXT 0xe8ebf2ffU
#define COLOUR_DIM 0x959cadffU
#define COLOUR_ACCENT 0x7fdc8fffU
#define COLOUR_FILL 0x7fdc8f50U
#define COLOUR_WARNING 0xf5c86bffU
#define COLOUR_ERROR 0xff7f7fffU

typedef struct Point {
    float x, y;
} Point;

typedef struct Box {
    float x, y, width, height;
} Box;

bool box_holds(Box box, Point point);
Box box_inset(Box box, float margin);
Colour colour_from(const float rgb[3]);

/* An RGBA8 texture, bottom row first. Zeroed, it is empty. */
typedef struct Picture {
    GLuint texture;
    unsigned width, height;
} Picture;

/* `pixels` is an offset if a pixel buffer object is bound. */
void picture_store(Picture *picture, unsigned width, unsigned height, const void *pixels);

/* Its pixels, whose `data` is for free(), and NULL after an error. */
Pixels picture_fetch(const Picture *picture, Error *error);
void picture_free(Picture *picture);

typedef struct Glyph {
    uint32_t character;
    Picture picture;
} Glyph;

enum { GLYPH_SLOTS = 512 };

/* Zeroed, it is ready for paint_begin(). */
typedef struct Painter {
    float scale;      /* pixels in a unit of length, which is 1 on an ordinary display */
    float cell, line; /* a character's width, and a line's height */
    Box window;
    TTF_Font *font;
    Glyph glyphs[GLYPH_SLOTS];
    Picture disc;
} Painter;

/* Starts the window's next contents, in black. */
void paint_begin(Painter *painter, unsigned width, unsigned height, float scale);
void painter_free(Painter *painter);

/* Fills the window with the picture, from the fraction `left` of its width on. */
void paint_picture(const Painter *painter, const Picture *picture, float left);

void paint_box(Box box, Colour colour);
void paint_rounded(const Painter *painter, Box box, float radius, Colour colour);

/* Draws a dark panel with room for so many characters, and returns the box of that room. The
 * `anchor` is the point of the panel that lies at `at`: (0, 0) its top left, (1, 1) its bottom
 * right. A panel that would leave the window is moved back in. */
Box paint_panel(const Painter *painter, Point at, Point anchor, float columns, float lines);

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

/* Draws one line of UTF-8 at the top of the box, shortened if it is too wide. */
void paint_text(Painter *painter, Box box, Align align, Colour colour, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

/* The characters in a text. */
size_t text_columns(const char *text);

#endif
