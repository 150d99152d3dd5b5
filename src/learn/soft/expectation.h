#pragma once

#include "learn/soft/weights.h"
#include "learn/soft/windows.h"

/* The expectation step of Baum-Welch. States that the outputs so far have all but ruled out are not followed,
 * so a step costs states x states at first, and little more than states once the machine is nearly hard. */
typedef struct {
    float *forward;   /* by position, then state */
    float *scale;     /* by position */
    float *backward;  /* two rows of states */
    uint32_t *likely; /* by position, with room for all states: those that are followed */
    uint32_t likely_count[SOFT_WINDOW + 1];
    uint32_t *sure_state; /* optional, by node of the tree: set to the state there, or NONE if in doubt */
    double loss;          /* bits of surprise at the outputs, so far */
    uint64_t products;    /* of Floats, so far */
} Expectation;

void expectation_init(Expectation *expectation, uint32_t states);
void expectation_clear(Expectation *expectation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expectation, expectation_clear)

/* Adds the window's expected counts to those that `weights` gathers. */
void expectation_add(Expectation *expectation, Weights *weights, const TraceWindow *window);

/* The same without instructions that some processors lack. */
void expectation_add_plain(Expectation *expectation, Weights *weights, const TraceWindow *window);
