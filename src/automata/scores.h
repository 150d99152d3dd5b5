#pragma once

#include "automata/sample.h"

/* How well a machine answers a sample, as shares from 0 to 1. A share of nothing is NO_SCORE. */
enum { NO_SCORE = -1 };

typedef struct {
    double accuracy;                 /* of the sequences with a known output: those answered wholly right */
    double step_accuracy;            /* of the known outputs */
    double sensitivity, specificity; /* of a DFA's accepted words, and of its rejected ones */
    double bcr;                      /* their harmonic mean, and 0 if both are */
} Scores;

/* A NULL machine gets everything wrong. */
Scores scores_of(const Machine *machine, const Sample *sample);

/* The share of the machine's transitions that the sample takes. */
double transition_coverage(const Machine *machine, const Sample *sample);

/* How many different outputs or labels occur. */
uint32_t count_distinct_outputs(const Sample *sample);
