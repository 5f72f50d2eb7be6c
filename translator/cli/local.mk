# The program glsl2cuda, and what it shares with glsl2cuda-run.
