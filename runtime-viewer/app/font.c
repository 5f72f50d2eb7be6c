/* Finds the system's DejaVu Sans Mono. */
#include "runtime-viewer/app/font.h"

#include "support/cli/messages.h"

TTF_Font *font_open(int pixels) {
    const char *const paths[] = {
        getenv("GLSL2CUDA_FONT"),
        "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",        /* Debian */
        "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf", /* Fedora */
        "/usr/share/fonts/TTF/DejaVuSansMono.ttf",                    /* Arch */
        "/usr/share/fonts/truetype/DejaVuSansMono.ttf",               /* openSUSE */
    };
    TTF_Init();
    for (size_t i = 0; i < SDL_arraysize(paths); i++) {
        TTF_Font *font = paths[i] ? TTF_OpenFont(paths[i], pixels) : NULL;
        if (font) {
            TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
            return font;
        }
    }
    TTF_Quit();
    note("no text can be drawn; install DejaVu Sans Mono, or name a font in GLSL2CUDA_FONT");
    return NULL;
}

void font_close(TTF_Font *font) {
    if (!font)
        return;
    TTF_CloseFont(font);
    TTF_Quit();
}
