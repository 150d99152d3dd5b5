#pragma once

#include "automata/circuit.h"

/* Follows a sample through a machine step by step, and goes on after mistakes.
 *
 * A wrong output leaves the state as the machine has it. A step that the machine has never seen may lead to
 * any state, so from there on each state has a doubt: the fewest wrong outputs and unseen steps that it takes
 * to be in it. The states with the least doubt are likely, and those with up to FOLLOW_MARGIN more are still
 * possible, so that glitches and further unseen steps do not make the follower settle on a wrong state.
 * With a margin of 4 that still happened on random machines.
 * A step takes time in proportion to the possible states. */
enum { FOLLOW_MARGIN = 6 };

typedef enum {
    FINDING_WRONG,      /* every possible state gives another output */
    FINDING_UNSEEN,     /* no likely state has this step, and not all possible ones contradict it */
    FINDING_UNANSWERED, /* the one possible state has the transition, but not its output */
} FindingKind;

typedef struct {
    FindingKind kind;
    uint32_t sequence, position; /* which counts the inputs read */
    uint32_t state;              /* before the step; NONE if several are possible */
    const char *answer; /* the output that all possible states give, or NULL. Valid during the call */
} FollowFinding;

typedef struct {
    const Machine *machine;
    const Circuit *circuit; /* optional; it then answers in place of the machine */
    bool mid_run;           /* sequences may begin in any state */
    void (*visit)(const FollowFinding *finding, void *context); /* optional */
    void *context;
} Following;

typedef struct {
    uint32_t contradicted; /* sequences with a wrong step */
    uint32_t never_seen;   /* other sequences with a finding */
    uint64_t wrong_steps, unseen_steps;
    uint64_t right_steps;     /* known outputs that all likely states give */
    uint64_t unchecked_steps; /* those that only some of them give */
} FollowCounts;

/* Unless `mid_run`, the sequences with a finding are those that `simulate_errors` counts. */
FollowCounts follow_sample(const Following *following, const Sample *sample);
