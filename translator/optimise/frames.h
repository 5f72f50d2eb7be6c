/* The structs that hold the slots, and the parameters that pass them to the pixel's functions. */
#ifndef G2C_OPTIMISE_FRAMES_H
#define G2C_OPTIMISE_FRAMES_H

#include "translator/optimise/optimiser.h"

Type *frame_type(Optimiser *o, const char *name);
/* Returns the new field's index. */
unsigned add_field(Optimiser *o, Type *frame, const char *wish, const Type *type);
/* A reference, for the caller to put in the function's list. */
Symbol *frame_parameter(Optimiser *o, Symbol *function, const char *name, const Type *type,
                        Direction direction);
void add_first_argument(Context *cx, Expr *call, Expr *argument);
/* Gives the function its new parameters, and hands the frame on to those that it calls. */
void pass_frames(Optimiser *o, Symbol *function);

#endif
