/* A case of a dEQP shader library, as it is written. */
#ifndef G2C_RUN_CONFORM_DEQP_H
#define G2C_RUN_CONFORM_DEQP_H

#include "runtime-viewer/conform/suite.h"

typedef enum ValueRole { VALUE_INPUT, VALUE_OUTPUT, VALUE_UNIFORM } ValueRole;

typedef struct DeqpValue {
    ValueRole role;
    ValueType type;
    const char *name;
    LIST(NumberList) rows; /* one for each run, or one for all */
} DeqpValue;

typedef struct DeqpCase {
    unsigned version;
    LIST(DeqpValue) values;
    LIST(const char *) extensions;
    const char *both, *vertex, *fragment;
} DeqpCase;

/* Gives the test a fragment shader that needs no vertex shader, and the steps that check it. */
void deqp_build(Context *cx, const DeqpCase *written, Case *test);

#endif
