# The scanner, the preprocessor and the parser.

libtranslator_la_SOURCES += \
    %D%/ast.h %D%/language.h %D%/token.h %D%/tokens.c \
    %D%/scanner.c %D%/scanner.h %D%/literal.c %D%/literal.h \
    %D%/keywords.c %D%/keywords.def %D%/keywords.h \
    %D%/preprocess.c %D%/preprocess.h %D%/preprocessor.h %D%/probes.c %D%/condition.c %D%/directives.c \
    %D%/expand.c %D%/include.c %D%/macros.c %D%/version.c \
    %D%/parse.c %D%/parse.h %D%/parser.h %D%/declarations.c %D%/expressions.c %D%/recovery.c \
    %D%/statements.c

nodist_libtranslator_la_SOURCES += %D%/grammar.c %D%/grammar.h %D%/lexemes.c
BUILT_SOURCES += %D%/grammar.h
CLEANFILES += %D%/grammar.c %D%/grammar.h %D%/lexemes.c
EXTRA_DIST += %D%/grammar.y %D%/lexemes.l

%D%/grammar.c: %D%/grammar.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    $(BISON) -Wall,counterexamples,no-precedence -Werror --header=%D%/grammar.h -o $@ \
	    $(srcdir)/%D%/grammar.y

%D%/grammar.h: %D%/grammar.c
	@touch $@

%D%/lexemes.c: %D%/lexemes.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $@ $(srcdir)/%D%/lexemes.l
