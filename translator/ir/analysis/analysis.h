/* What can be known about a surveyed routine. Each result is a side table by id, and holds for as
 * long as the ids do. */
#ifndef G2C_IR_ANALYSIS_ANALYSIS_H
#define G2C_IR_ANALYSIS_ANALYSIS_H

#include "translator/ir/ir.h"

/* ---- costs.c ---- */

/* Of running a node once, without what is inside it. */
Cost ir_cost(const Node *node);
Cost ir_lookup_cost(unsigned keys, unsigned fields, bool partial);
/* As one number, in instructions. */
double ir_weight(Cost cost);

/* ---- loops.c ---- */

enum { IR_FEW_ROUNDS = 65 };

/* Gives each loop its `rounds`, where constants alone bring it to an end. For those with few
 * rounds, it returns the arm of an if by which the last round leaves. */
const Block *const *ir_count_rounds(Module *module, const Routine *routine);

/* Gives the others their `usual_rounds`. Authors start a loop from `min(iFrame, 0)` to keep drivers
 * from unrolling it. Returns whether there are any. */
bool ir_count_usual_rounds(Module *module, Routine *routine);

/* Which arm of an if in a loop's own block always leaves the loop; -1 for neither. */
int ir_leaving_arm(const Node *node);

/* What each round adds to a loop's parameter, if that is a constant; otherwise NULL. */
Node *ir_stride(Module *module, const Node *parameter);
/* The same, provided that no sum of them is rounded, so that a product gives any round's value. */
Node *ir_exact_stride(Module *module, const Node *parameter);

/* ---- dependence.c ---- */

/* What a value depends on. Zero is a constant. */
typedef uint32_t Dependence;

enum {
    ON_UNIFORMS = 1,
    ON_X = 2,
    ON_Y = 4,
    ON_PATH = 8, /* on memory, on neighbours, or on how the pixel came here */
    ON_OUTER_ROUND =
        16, /* on how often the outermost loop has run; each bit above, the next loop */
};

#define ON_ROUNDS (~(Dependence)(ON_OUTER_ROUND - 1))

/* Without ON_PATH, a value can be worked out anywhere from just what it depends on, and in bounded
 * time. The first write to a settled array has what the whole array depends on. */
const Dependence *ir_find_dependence(Module *module, const Routine *routine);

/* The same for those who make no tables, to whom a lookup depends only on its keys and on uniforms.
 */
const Dependence *ir_find_variation(Module *module, const Routine *routine);

/* The bit for the rounds of a loop; ON_PATH if it is nested too deeply. */
Dependence ir_round_bit(const Node *loop);

/* ---- ranges.c ---- */

/* What a value can be, on any machine and however products are fused. */
typedef struct Interval {
    double low, high; /* either may be infinite, and is then a possible value */
    bool nan;
    bool whole; /* any finite value is a whole number */
} Interval;

typedef struct Ranges Ranges;

Ranges *ir_find_ranges(Module *module, const Routine *routine);
/* With a frame's number and time never below 0. Only time may depend on these. */
Ranges *ir_find_usual_ranges(Module *module, const Routine *routine);
Interval ir_range(const Ranges *ranges, const Node *value);
/* For asking what would follow from narrower ranges. The second takes a pure node. */
void ir_set_range(Ranges *ranges, const Node *value, Interval range);
Interval ir_range_from_operands(const Ranges *ranges, const Node *node);

/* from + (to - from) * by */
typedef struct Interpolation {
    Node *from, *to, *by;
} Interpolation;

/* All NULL for any other node. */
Interpolation ir_as_interpolation(const Node *sum);

/* ---- interpret.c ---- */

enum { OBSERVATION_SAMPLES = 32 };

/* What was seen of one node. */
typedef struct Observation {
    double runs;  /* by the average pixel */
    double zeros; /* of those, how many gave zero or false */
    unsigned sample_count;
    float *samples; /* drawn evenly from its values, while they were all whole numbers */
} Observation;

/* Runs the entry for a few pixels, at several times and sizes, with made-up textures. This is a
 * guess at what real frames do, so only time may depend on it. */
const Observation *ir_profile(Module *module);

/* The cost of the average pixel. */
Cost ir_profiled_cost(const Routine *routine, const Observation *profile);

/* A value of the entry that lies outside its range in one of a few pixels, or NULL. */
const Node *ir_find_stray(Module *module);

/* A hash of the entry's results for a few pixels, or 0 if they meet a value, such as NaN, that the
 * identities may change. */
uint64_t ir_fingerprint(Module *module);

/* ---- uses.c ---- */

typedef struct UseChange {
    Node *node;
    int by;
    bool dies;
} UseChange;

/* Work is in instructions of the average pixel. */
typedef struct Uses {
    Module *module;
    const Routine *routine;
    const Observation *profile;
    unsigned *counts; /* by id */
    double *shares;   /* by id: its own work, and its share of its operands' */
    /* By the place of a settled array: the nodes of its own block that write it, their work, and
     * how many loads it has. */
    NodeList *writers;
    double *filling;
    unsigned *loads;
    bool counts_filling; /* as the loads' own work, for those who would do away with all of them */
    const Dependence
        *dependence;     /* or NULL; with it, work that a frame table can take counts for little */
    LIST(UseChange) log; /* of the present trial */
    unsigned steps;      /* so far, for those who must bound their time */
} Uses;

/* Of the entry. */
Uses ir_count_uses(Module *module, const Dependence *dependence);
/* With all that is inside it. */
double ir_own_work(const Uses *uses, const Node *node);

/* These make up a trial. Each release returns the work that dies of it. */
void ir_hold(Uses *uses, Node *value);
double ir_release(Uses *uses, Node *value);
double ir_release_all(Uses *uses, Node *value);
/* What the nodes with these ids take from before them. */
double ir_release_operands(Uses *uses, unsigned first, unsigned end);
bool ir_is_released(const Uses *uses, Node *value);
/* Takes all of it back. */
void ir_end_trial(Uses *uses);

/* ---- liveness.c ---- */

/* What the routine's results and effects need, if the `given` values need nothing. It may be NULL.
 */
const bool *ir_find_live(Module *module, const Routine *routine, const bool *given);

#endif
