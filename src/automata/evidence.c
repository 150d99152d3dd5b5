#include "automata/evidence.h"

#include "automata/description_length.h"
#include "automata/sample_order.h"

#include <math.h>
#include <stdlib.h>

/* A machine that only memorises its sample explains about as many bits as it takes, or fewer. */
static const double SAFE_BITS_RATIO = 1.5;
enum {
    SEQUENCES_PER_LONE_WITNESS = 20,
    LONGEST_WITNESS = 100,
    STEPS_PER_RARE_STEP = 20,
    STATES_PER_PATCH = 2
};

/* Calls `visit` with each transition that a sequence takes, while it returns true. Returns whether it did. */
static bool walk(const Machine *machine, const Sample *sample, const uint32_t *input_map, uint32_t sequence,
                 bool (*visit)(uint32_t *uses), uint32_t *uses)
{
    uint32_t state = machine->initial;
    for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
        uint32_t input = input_map[sample->input[step]];
        if (input == NONE)
            break;
        size_t transition = machine_transition(machine, state, input);
        if ((state = machine->next[transition]) == NONE)
            break;
        if (!visit(&uses[transition]))
            return false;
    }
    return true;
}

static bool count_use(uint32_t *uses)
{
    ++*uses;
    return true;
}

static bool has_other_uses(uint32_t *uses)
{
    return *uses > 1;
}

/* The entropy of the known outputs, each node of the prefix tree counted once. */
static double bits_per_output(const Sample *sorted, uint64_t *known)
{
    g_autofree uint64_t *counts = g_new0(uint64_t, sorted->outputs->size + 1);
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++) {
        uint32_t first = sequence ? sample_common_prefix(sorted, sequence - 1, sequence) + 1 : 0;
        for (uint32_t position = first; position <= sample_length(sorted, sequence); position++) {
            uint32_t output = *sample_output_at(sorted, sequence, position);
            if (output != NONE) {
                counts[output]++;
                ++*known;
            }
        }
    }
    double bits = 0;
    for (uint32_t output = 0; output < sorted->outputs->size; output++)
        if (counts[output])
            bits += (double)counts[output] / (double)*known * log2((double)*known / (double)counts[output]);
    return bits;
}

/* Where words are walks, a machine also explains which event comes next: knowing the state saves
 * this many bits over knowing only how frequent each event is. */
static double bits_saved_on_walks(const Machine *machine, const Evidence *evidence)
{
    uint32_t inputs = machine->inputs->size;
    g_autofree double *of_state = g_new0(double, machine->states), *of_input = g_new0(double, inputs + 1);
    double steps = 0, saved = 0;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        of_state[transition / inputs] += evidence->uses[transition];
        of_input[transition % inputs] += evidence->uses[transition];
        steps += evidence->uses[transition];
    }
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        double uses = evidence->uses[transition];
        if (uses)
            saved +=
                uses * log2(uses * steps / (of_state[transition / inputs] * of_input[transition % inputs]));
    }
    return saved;
}

static gint fewer_first(gconstpointer first, gconstpointer second)
{
    return (*(const uint64_t *)first > *(const uint64_t *)second) -
           (*(const uint64_t *)first < *(const uint64_t *)second);
}

static uint32_t count_rare_states(const Machine *machine, const Evidence *evidence)
{
    g_autofree uint64_t *arrivals = g_new0(uint64_t, machine->states);
    arrivals[machine->initial] = evidence->sequences;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (evidence->uses[transition])
            arrivals[machine->next[transition]] += evidence->uses[transition];
    qsort(arrivals, machine->states, sizeof *arrivals, fewer_first);
    uint32_t rare = 0;
    for (uint64_t steps = 0;
         rare < machine->states && (steps += arrivals[rare]) * STEPS_PER_RARE_STEP <= evidence->steps;)
        rare++;
    return rare;
}

static double machine_bits(Kind kind, uint32_t states, uint64_t transitions, double output_bits)
{
    return (double)description_of_targets(states, transitions) / BIT +
           (double)(kind == KIND_MEALY ? transitions : states) * output_bits;
}

Evidence *evidence_weigh(const Machine *machine, const Sample *sorted)
{
    Evidence *evidence = g_new0(Evidence, 1);
    evidence->uses = g_new0(uint32_t, machine_transitions(machine) + 1);
    g_autofree uint32_t *input_map = alphabet_map(sorted->inputs, machine->inputs);
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        if (!sample_repeats_inputs(sorted, sequence))
            evidence->sequences += walk(machine, sorted, input_map, sequence, count_use, evidence->uses);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        evidence->used += evidence->uses[transition] > 0;
        evidence->steps += evidence->uses[transition];
        evidence->lone_steps += evidence->uses[transition] == 1;
    }
    for (uint32_t sequence = 0; evidence->lone_steps && sequence < sorted->sequences; sequence++)
        if (!sample_repeats_inputs(sorted, sequence))
            evidence->lone_witnesses +=
                !walk(machine, sorted, input_map, sequence, has_other_uses, evidence->uses);

    uint64_t known = 0;
    double output_bits = bits_per_output(sorted, &known);
    double walk_bits = machine->kind == KIND_DFA ? bits_saved_on_walks(machine, evidence) : 0;
    evidence->sample_bits = MAX((double)known * output_bits, walk_bits);
    evidence->machine_bits = machine_bits(machine->kind, machine->states, evidence->used, output_bits);
    evidence->states = machine->states;
    evidence->rare_states = count_rare_states(machine, evidence);
    for (uint32_t states = 2;
         states < machine->states &&
         SAFE_BITS_RATIO *
                 machine_bits(machine->kind, states, (uint64_t)states * machine->inputs->size, output_bits) <=
             evidence->sample_bits;
         states += 1 + states / 32)
        evidence->supported_states = states;
    return evidence;
}

void evidence_free(Evidence *evidence)
{
    if (evidence)
        g_free(evidence->uses);
    g_free(evidence);
}

bool evidence_allows_chance_fit(const Evidence *evidence)
{
    return evidence->sample_bits < SAFE_BITS_RATIO * evidence->machine_bits;
}

bool evidence_shows_patches(const Evidence *evidence)
{
    return evidence->rare_states * STATES_PER_PATCH >= evidence->states;
}

/* Good and Turing's estimate: what one sequence alone has shown, the next is as likely to show anew. A long
 * one counts as several. */
bool evidence_leaves_gaps(const Evidence *evidence)
{
    return (uint64_t)evidence->lone_witnesses * SEQUENCES_PER_LONE_WITNESS >= evidence->sequences &&
           evidence->lone_steps * SEQUENCES_PER_LONE_WITNESS * LONGEST_WITNESS >= evidence->steps;
}
