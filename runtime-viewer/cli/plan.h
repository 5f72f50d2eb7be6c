/* What `render` and `filter` are to save, from the options that they share. */
#ifndef G2C_RUN_CLI_PLAN_H
#define G2C_RUN_CLI_PLAN_H

#include "runtime-viewer/cli/command.h"
#include "runtime-viewer/graph/camera.h"
#include "runtime-viewer/output/encoding.h"

/* These come first in a command's own options. */
enum {
    OWN_DURATION,
    OWN_CODEC,
    OWN_CRF,
    OWN_QUALITY,
    OWN_DEPTH,
    OWN_ALPHA,
    OWN_MATRIX,
    OWN_SAMPLES,
    OWN_SHUTTER,
    PLAN_OPTION_COUNT
};

// clang-format off
#define PLAN_OPTIONS(usual_seconds)                                                                 \
    {"duration", "S", "seconds, in place of --frames (default: " usual_seconds ")"},               \
    {"codec", "NAME", "h264, hevc, vp9, av1, prores, ffv1, h264_nvenc, or any of ffmpeg's"},       \
    {"crf", "N", "a film's quality: lower is better, and 0 is lossless"},                          \
    {"quality", "N", "a JPEG's quality, from 1 to 100 (default: 95)"},                             \
    {"depth", "BITS", "8 or 16 for PNG, 16 or 32 for EXR, and 8, 10, 12 or 16 for a film"},        \
    {"alpha", NULL, "keep the shader's alpha: in PNG, EXR, WebM, ProRes or FFV1"},                 \
    {"matrix", "NAME", "bt601, bt709 or bt2020: for YUV that does not say, or is made from RGB"},  \
    {"samples", "N", "supersample, with at least N samples a pixel on a square grid"},             \
    {"shutter", "F[,N]", "blur motion over this share of a frame, at N moments (default: 16)"}
// clang-format on

typedef enum Outlet {
    OUTLET_PICTURE,  /* the last frame */
    OUTLET_NUMBERED, /* a picture for each frame */
    OUTLET_NAMED,    /* a picture for each input, which is a frame 0 of its own */
    OUTLET_FILM,
    OUTLET_SOUND,
} Outlet;

typedef struct Plan {
    Arguments arguments; /* whose inputs are the shaders */
    Outlet outlet;
    Encoding encoding;
    Exposure exposure;
    unsigned first, count; /* the frames to save; an input may end sooner */
    double seconds;        /* how long they last */
} Plan;

/* These complain of what they refuse. The first fills in all but the frames. */
bool plan_outputs(const Arguments *arguments, Plan *plan);

/* From --frames or --duration, or else `usual` frames. */
bool plan_frames(Plan *plan, double usual);

/* As many as the outlet gets when nothing else decides. */
double plan_usual_frames(const Plan *plan);

#endif
