# Fuzz targets. `make check` replays inputs/NAME/ through each; tests/fuzz/run fuzzes one.

check_LTLIBRARIES += %D%/libreplay.la
%C%_libreplay_la_SOURCES = %D%/replay.c %D%/fuzz.h

# With -fsanitize=fuzzer in LDFLAGS, libFuzzer's main comes first and libreplay is not used.
FUZZ_LIBS = %D%/libreplay.la libtranslator.la libsupport.la

check_PROGRAMS += $(FUZZERS)
TESTS += %D%/replay.sh
EXTRA_DIST += %D%/replay.sh %D%/run %D%/inputs

FUZZERS = %D%/json
%C%_json_LDADD = $(FUZZ_LIBS)
FUZZERS += %D%/volume
%C%_volume_LDADD = %D%/libreplay.la $(RUNTIME_LIBS)
FUZZERS += %D%/picture
%C%_picture_LDADD = %D%/libreplay.la $(RUNTIME_LIBS)

FUZZERS += %D%/syntax
%C%_syntax_LDADD = $(FUZZ_LIBS)

FUZZERS += %D%/conform
%C%_conform_LDADD = runtime-viewer/conform/libreaders.la $(FUZZ_LIBS)

FUZZERS += %D%/translate
%C%_translate_LDADD = $(FUZZ_LIBS)
