/* How a whole frame lies in memory, and what its samples mean. */
#include "runtime-viewer/base/layout.h"

bool coding_is_rgb(Coding coding) {
    return coding.model == MODEL_GBR || coding.model == MODEL_PACKED;
}

bool codings_match(Coding a, Coding b) {
    return a.model == b.model && a.chroma == b.chroma && a.depth == b.depth && a.alpha == b.alpha;
}

Layout layout_packed(int depth, unsigned width, unsigned height) {
    return (Layout){{MODEL_PACKED, CHROMA_444, depth, true}, .width = width, .height = height};
}

static bool has_component(Coding coding, int component) {
    return component == 3 ? coding.alpha : component == 0 || coding.model != MODEL_GREY;
}

/* Without its place. A component that the frame lacks has no rows. */
static Plane plane_of(const Layout *layout, int component) {
    Coding coding = layout->coding;
    Chroma chroma = chroma_of(coding, component);
    Plane plane = {.width = (int)(chroma == CHROMA_444 ? layout->width : (layout->width + 1) / 2),
                   .height =
                       (int)(chroma == CHROMA_420 ? (layout->height + 1) / 2 : layout->height),
                   .unit = 1};
    plane.height *= has_component(coding, component);
    plane.pitch = (long long)plane.width * sample_size(coding);
    if (coding.depth == FLOAT_DEPTH)
        return plane;
    float step = (float)(1 << (coding.depth - 8));
    bool difference = coding.model == MODEL_YUV && (component == 1 || component == 2);
    bool full = layout->full_range || coding_is_rgb(coding) || component == 3;
    plane.zero = difference ? 128 * step : full ? 0 : 16 * step;
    plane.unit = full ? 256 * step - 1 : difference ? 224 * step : 219 * step;
    return plane;
}

size_t layout_size(const Layout *layout) {
    size_t size = 0;
    for (int component = 0; component < 4; component++) {
        Plane plane = plane_of(layout, component);
        size += (size_t)plane.pitch * (size_t)plane.height;
    }
    return size;
}

Planes layout_planes(const Layout *layout, void *data) {
    static const float weights[][2] = {[MATRIX_BT601] = {0.299F, 0.114F},
                                       [MATRIX_BT709] = {0.2126F, 0.0722F},
                                       [MATRIX_BT2020] = {0.2627F, 0.0593F},
                                       [MATRIX_FCC] = {0.3F, 0.11F},
                                       [MATRIX_240M] = {0.212F, 0.087F}};
    Coding coding = layout->coding;
    Planes planes = {.coding = coding,
                     .red_weight = weights[layout->matrix][0],
                     .blue_weight = weights[layout->matrix][1]};
    char *next = data;
    for (int i = 0; i < 4; i++) {
        int component = coding.model == MODEL_GBR && i < 3 ? (i + 1) % 3 : i;
        Plane *plane = &planes.of[component];
        *plane = plane_of(layout, component);
        plane->data = next;
        if (coding.model == MODEL_PACKED)
            plane->pitch *= 3 + coding.alpha;
        next += coding.model == MODEL_PACKED ? sample_size(coding) : plane->pitch * plane->height;
    }
    return planes;
}
