#pragma once

#include "automata/restarting/language.h"
#include "automata/simulate.h"
#include "formats/document.h"
#include "learn/method.h"

/* One run of `bench infer`. The command fills in what the user asked, and the kind of answer the rest. */
typedef struct {
    Task task;
    SearchLimits limits;
    double holdout;
    bool complete, force, all_bits, method_is_usual;
    const char *file; /* of the sample */

    /* What is learned from and what is kept back, as a sample or as requirements. The inference owns them. */
    Sample *sample, *held_sample;
    uint32_t held_steps; /* at the end of one long trace; 0 when whole sequences are kept back */
    Requirements *requirements, *held_requirements;

    /* Before the search a stand-in, to try the output format on; after it the result, if there is one. */
    Document *answer;
    uint32_t states, lower_bound;
    bool search_was_thorough; /* the usual method came to its own end */
    Errors errors;
} Inference;
