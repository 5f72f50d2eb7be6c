/* A program that takes its user's locale, and then uses the library. Prints the decimal mark,
 * and each file's CUDA and reflection. */
#include "support/files.h"
#include "translator/glsl2cuda.h"

#include <locale.h>
#include <stdlib.h>

static bool show(const char *path) {
    size_t size;
    char *text = file_read(path, &size);
    g2c_result *result = text ? g2c_translate(path, text, size, NULL) : NULL;
    char *reflection = result && result->ok ? g2c_reflect_json(result) : NULL;
    bool ok = reflection && printf("%s%s\n", result->text, reflection) > 0;
    free(reflection);
    g2c_free(result);
    free(text);
    return ok;
}

int main(int argc, char **argv) {
    bool ok = setlocale(LC_ALL, "") && puts(localeconv()->decimal_point) >= 0;
    for (int i = 1; ok && i < argc; i++)
        ok = show(argv[i]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
