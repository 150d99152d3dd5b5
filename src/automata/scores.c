#include "automata/scores.h"

#include "automata/simulate.h"

typedef struct {
    const Sample *sample;
    uint64_t words[2], wrong[2]; /* by label */
} Classes;

static void count_wrong_word(uint32_t sequence, uint32_t position, G_GNUC_UNUSED uint32_t answer,
                             void *context)
{
    Classes *classes = context;
    if (position == sample_length(classes->sample, sequence))
        classes->wrong[sample_label(classes->sample, sequence)]++;
}

static double share_right(const Machine *machine, uint64_t wrong, uint64_t all)
{
    return !all ? NO_SCORE : machine ? (double)(all - wrong) / (double)all : 0;
}

Scores scores_of(const Machine *machine, const Sample *sample)
{
    bool of_words = sample->kind == KIND_DFA;
    Classes classes = {sample};
    uint64_t sequences = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        sequences += sample_knows_an_output(sample, sequence);
        if (of_words && sample_label(sample, sequence) != NONE)
            classes.words[sample_label(sample, sequence)]++;
    }
    Errors errors = {0};
    if (machine)
        errors = of_words ? simulate_mistakes(machine, sample, count_wrong_word, &classes)
                          : simulate_errors(machine, sample);
    double sensitivity = share_right(machine, classes.wrong[ACCEPT], classes.words[ACCEPT]);
    double specificity = share_right(machine, classes.wrong[REJECT], classes.words[REJECT]);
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
