/* How libjpeg's errors become ours, in reading and in writing. */
#ifndef G2C_RUN_MEDIA_JPEG_H
#define G2C_RUN_MEDIA_JPEG_H

#include "runtime-viewer/base/error.h"

#include <setjmp.h>
#include <stdio.h>

/* After stdio.h, which it needs. */
#include <jpeglib.h>

/* An error, or a warning of lost pixels, fills in `error` and jumps to `escape`. */
typedef struct JpegErrors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    Error *error;
} JpegErrors;

struct jpeg_error_mgr *jpeg_errors_start(JpegErrors *errors, Error *error);

#endif
