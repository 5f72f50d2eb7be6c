// What comes before a hand-written stage. The layout of Uniforms is repeated in hand_written.c.
#include "glsl_compat.cuh"

struct Uniforms {
    glsl::sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
    glsl::vec4 iMouse, iDate;
    glsl::vec3 iResolution;
    float iTime, iTimeDelta;
    int iFrame;
};
