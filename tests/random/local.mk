# Random shaders, held to the GL driver's values.

check_PROGRAMS += %D%/random-shaders
%C%_random_shaders_SOURCES = %D%/expressions.c %D%/generator.h %D%/main.c %D%/shader.c \
    %D%/shapes.c %D%/statements.c
%C%_random_shaders_LDADD = libruntime.la libtranslator.la libsupport.la

TESTS += %D%/random.sh
EXTRA_DIST += %D%/random.sh %D%/quick-c++
