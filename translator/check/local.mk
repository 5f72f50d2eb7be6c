# The checker.

libtranslator_la_SOURCES += \
    %D%/built_in_names.c \
    %D%/calls.c \
    %D%/check.c \
    %D%/check.h \
    %D%/checker.h \
    %D%/constants.c \
    %D%/constants.h \
    %D%/constructors.c \
    %D%/debug_printf.c \
    %D%/debug_printf.h \
    %D%/declarations.c \
    %D%/expressions.c \
    %D%/features.c \
    %D%/features.def \
    %D%/functions.c \
    %D%/operators.c \
    %D%/qualifiers.c \
    %D%/scope.c \
    %D%/statements.c \
    %D%/symbol.h \
    %D%/tree.c \
    %D%/tree.h \
    %D%/type_specs.c \
    %D%/types.c \
    %D%/types.h \
    %D%/variables.def
