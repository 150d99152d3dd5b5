#include "automata/scores.h"

#include "automata/simulate.h"

static double share_right(const Machine *machine, uint64_t wrong, uint64_t all)
{
    return !all ? NO_SCORE : machine ? (double)(all - wrong) / (double)all : 0;
}

Scores scores_of(const Machine *machine, const Sample *sample)
{
    uint64_t sequences = 0, positives = 0, negatives = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t label = sample_label(sample, sequence);
        sequences += label != NONE || sample_knows_an_output(sample, sequence);
        positives += label == ACCEPT;
        negatives += label == REJECT;
    }
    Errors errors = machine ? simulate_errors(machine, sample) : (Errors){0};
    double sensitivity = NO_SCORE, specificity = NO_SCORE;
    if (sample->kind == KIND_DFA) {
        sensitivity = share_right(machine, errors.wrong_positives, positives);
        specificity = share_right(machine, errors.wrong_sequences - errors.wrong_positives, negatives);
    }
    double lower = MIN(sensitivity, specificity);
    return (Scores){share_right(machine, errors.wrong_sequences, sequences),
                    share_right(machine, errors.wrong_outputs, sample_known_outputs(sample)), sensitivity,
                    specificity,
                    lower > 0 ? 2 * sensitivity * specificity / (sensitivity + specificity) : lower};
}

double transition_coverage(const Machine *machine, const Sample *sample)
{
    Machine counted = *machine;
    counted.support = NULL;
    simulate_count_support(&counted, sample);
    g_autofree uint32_t *support = counted.support;
    size_t defined = 0, taken = 0;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        defined += machine->next[transition] != NONE;
        taken += support[transition] > 0;
    }
    return defined ? (double)taken / (double)defined : 1;
}

static bool is_new(bool *seen, uint32_t output)
{
    return output != NONE && !seen[output] && (seen[output] = true);
}

uint32_t count_distinct_outputs(const Sample *sample)
{
    g_autofree bool *seen = g_new0(bool, sample->outputs->size + 1);
    uint32_t count = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        count += is_new(seen, sample->initial_output[sequence]);
    for (uint32_t step = 0; step < sample->steps && count < sample->outputs->size; step++)
        count += is_new(seen, sample->output[step]);
    return count;
}
