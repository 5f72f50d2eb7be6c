/* What a unit's file gives the shared main. */
#ifndef G2C_TESTS_UNIT_H
#define G2C_TESTS_UNIT_H

#include <check.h>

/* Adds the file's tests with tcase_add_test and its kin. */
void add_tests(TCase *tests);

#endif
