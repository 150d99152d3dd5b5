#pragma once

#include "automata/sample.h"

/* The plain simulator, which grades every answer. It matches symbols by name, so the machine and the sample
 * need not share alphabets. An undefined transition, an unknown symbol and an unknown output give no answer,
 * which is wrong wherever the sample knows one. The exception is the field's convention that a DFA rejects a
 * word of its alphabet that it cannot follow. */
typedef struct {
    uint64_t wrong_sequences; /* what `errors` means everywhere */
    uint64_t wrong_outputs;
    uint64_t wrong_positives; /* of the wrong sequences, those whose label is ACCEPT */
} Errors;

Errors simulate_errors(const Machine *machine, const Sample *sample);

/* Of the sequences with a known output, the share answered wholly right; 1 if there are none. */
double simulate_accuracy(const Machine *machine, const Sample *sample);

/* The sample's inputs with the machine's outputs at every step, NONE where it cannot know (in DFAs too). */
Sample *simulate_predict(const Machine *machine, const Sample *sample);

/* Sets `machine->support` to how many steps of the sample take each transition. */
void simulate_count_support(Machine *machine, const Sample *sample);

/* The one-state machine that gives each slot its most frequent output: the baseline for accuracy. */
Machine *simulate_one_state_machine(const Sample *sample);
