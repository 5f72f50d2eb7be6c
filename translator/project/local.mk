# Dialects, and ShaderToy's exports.

libtranslator_la_SOURCES += \
    %D%/project.c %D%/project.h %D%/dialect.h \
    %D%/survey.c %D%/survey.h \
    %D%/draft.c %D%/draft.h \
    %D%/driver_text.c %D%/driver_text.h \
    %D%/pass.c %D%/pass.h \
    %D%/numbers.c %D%/numbers.h %D%/overrides.c %D%/overrides.h %D%/shown.c %D%/shown.h \
    %D%/export.c %D%/export.h \
    %D%/shadertoy.c %D%/shadertoy.h \
    %D%/vscode.c %D%/vscode.h %D%/unpack.c \
    %D%/glslify.c %D%/glslify.h \
    %D%/simple_dialects.c %D%/glslviewer.c %D%/twigl.c %D%/isf.c
