/* Runs one file's Check tests and prints TAP. */
#include "tests/unit/unit.h"

#include <stdlib.h>

/* Only a guard against a hang: no test is timed. */
enum { TIMEOUT_SECONDS = 300 };

int main(int argc, char **argv) {
    (void)argc;
    TCase *tests = tcase_create("unit");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
