/* The lexemes of GLSL. Keywords and the values of numbers are told after preprocessing. */

%top{
#include "translator/base/diagnostics.h"
#include "translator/syntax/scanner.h"
}

%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit warn full
%option noyyalloc noyyrealloc noyyfree
%option prefix="lexemes_" extra-type="Scanner *"

%{
#define YY_DECL int lexemes_next(Lexeme *lexeme, void *yyscanner)
#define YY_USER_ACTION *lexeme = without_gap(yyextra, yytext, yyleng);
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, fail(yyscanner, message))

static _Noreturn void fail(void *flex, const char *message);

static inline Lexeme without_gap(Scanner *scanner, const char *text, int length) {
    bool gap = *text == ' ';
    scanner->after_space |= gap;
    return (Lexeme){text + gap, (uint32_t)length - gap};
}
%}

/* A lexeme takes one space before it along, and a line end the indentation: that saves matches. */
gap         " "?
digit       [0-9]
letter      [A-Za-z_]
/* Any letters after a number belong to it, so that a bad suffix gets its own message. */
suffix      ({letter}|{digit})*
number      ({digit}+"."?{digit}*|"."{digit}+)([eE][+-]?{digit}+)?{suffix}
/* No-break, typographic, zero-width and ideographic spaces, and the byte order mark. */
wide_space  \xC2?\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE3\x80\x80|\xEF\xBB\xBF
comment     "/*"([^*]|"*"+[^*/])*"*"*

%%

([ \t\v\f]|{wide_space})+           yyextra->after_space = true;
(\r\n?|\n)[ \t]*                    return LEXEME_LINE_END;
{gap}"//"[^\r\n]*                   return LEXEME_LINE_COMMENT;
{gap}{comment}"*/"                  return LEXEME_BLOCK_COMMENT;
{gap}{comment}                      return LEXEME_OPEN_COMMENT;

{gap}{letter}{suffix}               return TOKEN_WORD;
{gap}{number}                       return TOKEN_NUMBER;
\"([^"\\\r\n]|\\[^\r\n])*\"         return TOKEN_STRING;

{gap}[][(){}.,:;?~#]                |
{gap}([-+*/%<>&|^=!]|"<<"|">>")"="? |
{gap}("++"|"--"|"&&"|"||"|"^^"|"##") return TOKEN_PUNCTUATION;

[\xC0-\xF7][\x80-\xBF]{1,3}|.       return TOKEN_OTHER;

%%

static void fail(void *flex, const char *message) {
    Scanner *scanner = yyget_extra(flex);
    report_fatal(scanner->cx, whole_file(scanner->source), "internal", "%s", message);
}

void *yyalloc(size_t size, void *flex) { return allocate(yyget_extra(flex)->cx, size); }

void *yyrealloc(void *bytes, size_t size, void *flex) {
    (void)bytes;
    (void)size;
    fail(flex, "a scanner's one buffer cannot grow");
}

void yyfree(void *bytes, void *flex) {
    (void)bytes;
    (void)flex;
}

void lexemes_start(Scanner *scanner, size_t size) {
    yylex_init_extra(scanner, &scanner->flex);
    yy_scan_buffer(scanner->text, size + 2, scanner->flex);
}
