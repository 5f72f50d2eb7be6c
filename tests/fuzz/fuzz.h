/* What a fuzz target gives libFuzzer, or replay.c. */
#ifndef G2C_TESTS_FUZZ_H
#define G2C_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
