/* Stamps a pattern out for many types. builtins.def and the .cuh.in files share this notation.
 *
 * Loops such as "T in int uint; OP:FN in <<:shl >>:shr" give values to $T, $OP and $FN. The pattern
 * is also repeated for each size that its placeholders can have:
 *
 *   genT, vecT          a scalar or vector, and a vector only, of $T; with F, I, U or B in place of
 *                       T, of float, int, uint or bool
 *   matT                a matrix of $C columns and $R rows, whose float form is named $mat
 *   colT, rowT, transposedT, squareT       its column, row and transpose; $R by $R
 *   leftT, rightT       two matrices whose product is a matT
 *   $rows(text)         the text for each component, joined by commas; $rows+(text) and so on join
 *                       by that operator. Inside, $r is x, y, z or w, $dot is .x and so on (nothing
 *                       for a scalar), and $j is 0 to 3
 *   $columns(text)      the same for each column, with $c and $i; $diagonal is d or 0
 *
 * With $S a sampler's suffix, such as 2DArray:
 *
 *   gsamplerS, gvec4    the float, int and uint sampler, and what it gives; samplerS: float only
 *   placeS, coordS      coordinates with the layer; with a shadow sampler's reference too
 *   projS, gradS        projective coordinates; a gradient
 *   offsetS, sizeS      an offset; a size, or a texel's coordinates */
#ifndef G2C_GENERATE_EXPAND_H
#define G2C_GENERATE_EXPAND_H

#include "compat-header/builtins.h"
#include "compat-header/generate/support.h"

Strings expand(const char *pattern, const char *loops);

/* Substitutes the loops' variables only, and leaves the placeholders, for the manual. */
Strings expand_variables(const char *pattern, const char *loops);

/* The coordinates that a sampler takes, apart from its layer. */
unsigned sampler_axes(const GlslType *sampler);

#endif
