# Rewrites where GLSL and C++ disagree.

libtranslator_la_SOURCES += \
    %D%/binding_times.c \
    %D%/constant_initialisers.c \
    %D%/constructors.c \
    %D%/definite_assignment.c \
    %D%/definitions.c \
    %D%/derivatives.c \
    %D%/discard.c \
    %D%/divergence.c \
    %D%/effects.c \
    %D%/entry.c \
    %D%/expressions.c \
    %D%/loops.c \
    %D%/lower.c \
    %D%/lower.h \
    %D%/lowerer.h \
    %D%/macro_functions.c \
    %D%/macro_uses.c \
    %D%/macros.h \
    %D%/named_constants.c \
    %D%/operators.c \
    %D%/premises.c \
    %D%/printing.c \
    %D%/ranges.c \
    %D%/rejoin.c \
    %D%/roles.c \
    %D%/stack.c \
    %D%/state.c \
    %D%/statements.c \
    %D%/switches.c \
    %D%/uniforms.c \
    %D%/usage.c
