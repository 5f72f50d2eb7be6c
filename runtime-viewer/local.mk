# libglsl2cuda-run and the program glsl2cuda-run.
