# Tests of glsl_compat.cuh.
