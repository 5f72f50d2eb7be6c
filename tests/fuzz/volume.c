/* Fuzzes the reader of ShaderToy's volumes. */
#include "runtime-viewer/media/image.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Image image;
    Error error;
    if (volume_parse("input", data, size, &image, &error)) {
        g2c_uniform sampler = {.shape = G2C_SHAPE_3D, .scalar = size % 2 ? G2C_INT : G2C_FLOAT};
        if (!image_fit(&image, &sampler, &error))
            abort();
        /* An upload would read up to here. */
        (void)((volatile char *)image.texels)[texture_level_bytes(&image.info, 0) - 1];
    }
    free(image.texels);
    return 0;
}
