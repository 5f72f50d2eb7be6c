# Tests of glsl_compat.cuh.

check_PROGRAMS += %D%/uses
%C%_uses_LDADD = libtranslator.la
