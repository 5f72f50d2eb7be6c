# Random shaders, held to the GL driver's values and to each other's.

check_PROGRAMS += %D%/random-shaders
%C%_random_shaders_SOURCES = %D%/expressions.c %D%/generator.h %D%/main.c %D%/shader.c \
    %D%/scene.c %D%/scene.h %D%/scene_values.c %D%/shapes.c %D%/statements.c
%C%_random_shaders_LDADD = $(RUNTIME_LIBS)

TESTS += %D%/random.sh
EXTRA_DIST += %D%/random.sh %D%/quick-c++
