/* Source files that the build turns into NUL-terminated text. */
#ifndef G2C_RUN_BASE_EMBEDDED_H
#define G2C_RUN_BASE_EMBEDDED_H

extern const char embedded_texels_h[], embedded_planes_h[], embedded_packing_h[];
extern const char embedded_light_h[], embedded_strided_h[], embedded_cuda_helpers_cu[];
extern const char embedded_stage_head_cuh[], embedded_stage_tail_cuh[];

#endif
