/* Stands in for libFuzzer: gives a target each of the named files. */
#include "support/files.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        size_t size;
        char *bytes = file_read(argv[i], &size);
        if (!bytes) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    return EXIT_SUCCESS;
}
