/* Prints a module as scalar CUDA. */
#ifndef G2C_IR_PRINT_PRINT_H
#define G2C_IR_PRINT_PRINT_H

#include "translator/emit/emit.h"

/* The inside of a pass's namespace. It takes a surveyed Module. */
CodePrinter ir_print;

#endif
