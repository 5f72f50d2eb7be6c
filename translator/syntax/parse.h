/* Builds the tree from preprocessed tokens. */
#ifndef G2C_SYNTAX_PARSE_H
#define G2C_SYNTAX_PARSE_H

#include "translator/syntax/ast.h"
#include "translator/syntax/preprocess.h"

/* Reports every syntax error that it can find, and returns NULL if there was one. */
Unit *parse(Context *cx, const Preprocessed *preprocessed);

#endif
