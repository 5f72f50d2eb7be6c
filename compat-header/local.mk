# The table of built-ins, and glsl_compat.cuh.

noinst_LTLIBRARIES += %D%/libtypes.la
%C%_libtypes_la_SOURCES = %D%/types.c %D%/builtins.h %D%/codes.def %D%/extensions.def

noinst_PROGRAMS += %D%/generate-header
%C%_generate_header_SOURCES = %D%/builtins.def \
    %D%/generate/assemble.c %D%/generate/assemble.h %D%/generate/expand.c %D%/generate/expand.h \
    %D%/generate/main.c %D%/generate/manual.c %D%/generate/manual.h %D%/generate/needs.c \
    %D%/generate/split.c %D%/generate/split.h %D%/generate/support.c %D%/generate/support.h \
    %D%/generate/table.c %D%/generate/table.h %D%/generate/textures.c %D%/generate/wrappers.c \
    %D%/generate/wrappers.h
%C%_generate_header_LDADD = %D%/libtypes.la -lm

header_generator = %D%/generate-header$(EXEEXT)
header_inputs = %D%/abi.h %D%/cuda/array.cuh %D%/cuda/bits.cuh %D%/cuda/derivatives.cuh.in \
    %D%/cuda/float.cuh %D%/cuda/geometry.cuh.in %D%/cuda/glsl_compat.cuh.in %D%/cuda/integer.cuh \
    %D%/cuda/matrix.cuh.in %D%/cuda/operators.cuh.in %D%/cuda/optimised.cuh \
    %D%/cuda/packing.cuh %D%/cuda/prelude.cuh %D%/cuda/editions.cuh \
    %D%/cuda/quad.cuh %D%/cuda/render.cuh %D%/cuda/scalar.cuh.in %D%/cuda/texel.cuh \
    %D%/cuda/texture.cuh %D%/cuda/vector.cuh.in %D%/cuda/exact.cuh.in %D%/cuda/constant.cuh.in \
    %D%/cuda/glsl_pipeline.cuh.in %D%/cuda/pipeline.cuh %D%/cuda/target.cuh %D%/cuda/textures.cuh %D%/host/frames.h \
    %D%/host/reading.h %D%/host/sampling.h %D%/host/texels.h

glsl_compat.cuh: $(header_generator) $(header_inputs)
	$(AM_V_GEN)$(header_generator) header $(srcdir)/%D%/cuda >$@.tmp && mv $@.tmp $@

%D%/tables.c: $(header_generator) $(header_inputs)
	$(AM_V_GEN)$(header_generator) tables $(srcdir)/%D%/cuda >$@.tmp && mv $@.tmp $@

.PHONY: update-builtins-page
update-builtins-page: $(header_generator)
	$(header_generator) manual >$(srcdir)/docs/builtins.md

compatdir = $(includedir)
nodist_compat_HEADERS = glsl_compat.cuh
libtranslator_la_SOURCES += %D%/evaluate.c %D%/lookup.c %D%/pieces.h %D%/tables.h
nodist_libtranslator_la_SOURCES += %D%/tables.c
libtranslator_la_LIBADD += %D%/libtypes.la
EXTRA_DIST += $(header_inputs)
CLEANFILES += glsl_compat.cuh %D%/tables.c
