# Rewrites where GLSL and C++ disagree.
