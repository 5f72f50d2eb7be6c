# The table of built-ins, and glsl_compat.cuh.
