/* The optimiser: does once for many pixels what does not depend on the pixel, and balances the
 * GPU's pipes. It leaves the rest to the CUDA compiler. */
#ifndef G2C_OPTIMISE_OPTIMISE_H
#define G2C_OPTIMISE_OPTIMISE_H

#include "translator/lower/lower.h"

/* Works on a shader between analyse_shader and lower_shader. */
void optimise_shader(Lowered *lowered);

#endif
