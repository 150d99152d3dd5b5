#include "learn/ga/kernel/fitness.h"

#include "learn/ga/kernel/allocate.h"

enum { MAX_TABLED_COUNT = 1 << 16 };

const char *fitness_name(size_t fitness)
{
    static const char *const names[] = {"matches", "majority", "entropy", "prefix", NULL};
    return names[fitness];
}

Objective *objective_new(const Tape *tape, uint32_t states, Fitness fitness, bool evolves_outputs)
{
    Objective *objective = allocate(1, sizeof *objective);
    objective->tape = tape;
    objective->shape = shape_of(states, tape->inputs, tape->columns, tape->codes);
    objective->fitness = fitness;
    objective->counts_outputs = !evolves_outputs || objective_ignores_outputs(objective);
    objective->worst = tape->known;
    if (fitness == FITNESS_MATCHES && tape->pattern_bits)
        objective->worst *= tape->pattern_bits;
    if (fitness == FITNESS_ENTROPY) {
        objective->worst *= fixed_log2(tape->codes);
        objective->n_log_n_size = tape->known < MAX_TABLED_COUNT ? tape->known + 1 : MAX_TABLED_COUNT;
        objective->n_log_n = allocate(objective->n_log_n_size, sizeof *objective->n_log_n);
        for (uint64_t n = 0; n < objective->n_log_n_size; n++)
            objective->n_log_n[n] = n * fixed_log2(n);
    }
    return objective;
}

void objective_free(Objective *objective)
{
    free(objective->n_log_n);
    free(objective);
}

uint32_t slot_majority(const Tape *tape, uint32_t column, const uint32_t *counts, size_t pitch)
{
    uint32_t best = tape->events;
    uint64_t most = 0;
    for (uint32_t event = tape->first_event[column]; event < tape->first_event[column + 1]; event++) {
        uint64_t votes = (uint64_t)counts[event * pitch] << 32 | tape->event[event].occurrences;
        best = votes > most ? event : best;
        most = votes > most ? votes : most;
    }
    return best;
}

inline uint64_t slot_loss(const Objective *objective, uint32_t column, uint32_t code, const uint32_t *counts,
                          size_t pitch)
{
    const Tape *tape = objective->tape;
    uint32_t first = tape->first_event[column], end = tape->first_event[column + 1], total = 0, most = 0;
    uint64_t sum = 0;
    switch (objective->fitness) {
    case FITNESS_MAJORITY:
        for (uint32_t event = first; event < end; event++) {
            total += counts[event * pitch];
            most = counts[event * pitch] > most ? counts[event * pitch] : most;
        }
        return total - most;
    case FITNESS_ENTROPY:
        for (uint32_t event = first; event < end; event++) {
            total += counts[event * pitch];
            sum += objective_n_log_n(objective, counts[event * pitch]);
        }
        return objective_n_log_n(objective, total) - sum;
    default:
        for (uint32_t event = first; event < end; event++)
            sum += (uint64_t)counts[event * pitch] * tape_distance(tape, code, tape->event[event].code);
        return sum;
    }
}

uint64_t genome_loss(const Objective *objective, const Gene *genome, const uint32_t *counts, size_t width)
{
    const Shape *shape = &objective->shape;
    uint64_t loss = 0;
    for (uint32_t column = 0; column < shape->columns; column++)
        for (uint32_t state = 0; state < shape->states; state++)
            loss += slot_loss(objective, column, gene_output(shape, genome[state * shape->inputs + column]),
                              counts + state * width, shape->states * width);
    return loss;
}

void genome_label(const Objective *objective, Gene *genome, const uint32_t *counts, size_t width)
{
    const Shape *shape = &objective->shape;
    for (uint32_t state = 0; state < shape->states; state++)
        for (uint32_t column = 0; column < shape->columns; column++) {
            Gene *gene = &genome[state * shape->inputs + column];
            uint32_t event =
                slot_majority(objective->tape, column, counts + state * width, shape->states * width);
            *gene = gene_with_output(*gene, objective->tape->event[event].code);
        }
}
