/* The typeface of the viewer and of compare's captions. */
#ifndef G2C_RUN_APP_FONT_H
#define G2C_RUN_APP_FONT_H

#include <SDL_ttf.h>

/* DejaVu Sans Mono, or the file that GLSL2CUDA_FONT names. NULL, after a note, if there is none. */
TTF_Font *font_open(int pixels);
void font_close(TTF_Font *font); /* takes NULL */

#endif
