#include "automata/evidence.h"

#include "automata/description_length.h"
#include "automata/sample_order.h"

#include <math.h>

/* A machine that only memorises its sample explains about as many bits as it takes, or fewer. */
static const double SAFE_BITS_RATIO = 1.5;
enum { SEQUENCES_PER_LONE_WITNESS = 20 };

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

/* Where all words are accepted, what a machine explains is which event comes next: knowing the state saves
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

Evidence *evidence_weigh(const Machine *machine, const Sample *sorted)
{
    Evidence *evidence = g_new0(Evidence, 1);
    evidence->uses = g_new0(uint32_t, machine_transitions(machine) + 1);
    g_autofree uint32_t *input_map = alphabet_map(sorted->inputs, machine->inputs);
    for (uint32_t sequence = 0; sequence < sorted->sequences; sequence++)
        if (!sample_repeats_inputs(sorted, sequence))
            evidence->sequences += walk(machine, sorted, input_map, sequence, count_use, evidence->uses);
    bool any_used_once = false;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        evidence->used += evidence->uses[transition] > 0;
        any_used_once |= evidence->uses[transition] == 1;
    }
    for (uint32_t sequence = 0; any_used_once && sequence < sorted->sequences; sequence++)
        if (!sample_repeats_inputs(sorted, sequence))
            evidence->lone_witnesses +=
                !walk(machine, sorted, input_map, sequence, has_other_uses, evidence->uses);

    uint64_t known = 0;
    double output_bits = bits_per_output(sorted, &known);
    double states = machine->states, used = (double)evidence->used;
    evidence->sample_bits =
        sample_is_positive(sorted) ? bits_saved_on_walks(machine, evidence) : (double)known * output_bits;
    evidence->machine_bits = (double)description_of_targets(machine->states, evidence->used) / BIT +
                             (machine->kind == KIND_MEALY ? used : states) * output_bits;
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

/* Good and Turing's estimate: what one sequence alone has shown, the next is as likely to show anew. */
bool evidence_leaves_gaps(const Evidence *evidence)
{
    return (uint64_t)evidence->lone_witnesses * SEQUENCES_PER_LONE_WITNESS >= evidence->sequences;
}
