# libglsl2cuda's public face.

libtranslator_la_SOURCES += %D%/glsl2cuda.h
libtranslator_la_SOURCES += %D%/reflect.c
libtranslator_la_SOURCES += %D%/expose.c %D%/expose.h %D%/translate.c
