#pragma once

#include "base/fixed_log.h"
#include "learn/ga/kernel/genome.h"
#include "learn/ga/kernel/tape.h"

/* Each is measured as a loss: an integer that is 0 exactly when the machine is consistent with the sample. */
typedef enum {
    FITNESS_MATCHES,  /* wrong output bits */
    FITNESS_MAJORITY, /* outputs that differ from the most frequent of their slot */
    FITNESS_ENTROPY,  /* information in the outputs given their slots, in 1/FIXED_LOG_ONE bits */
    FITNESS_PREFIX,   /* known outputs from each sequence's first mistake on */
} Fitness;

/* "matches", "majority", "entropy", "prefix", then NULL. */
const char *fitness_name(size_t fitness);

/* What a genome is scored by. A slot is a place for an output: a state and a column. */
typedef struct {
    const Tape *tape;
    Shape shape;
    Fitness fitness;
    bool counts_outputs; /* each slot gives the output that it meets most often, whatever its gene says */
    uint64_t worst;      /* the loss that stands for fitness 0 */
    uint64_t *n_log_n;   /* for entropy */
    uint32_t n_log_n_size;
} Objective;

Objective *objective_new(const Tape *tape, uint32_t states, Fitness fitness, bool evolves_outputs);
void objective_free(Objective *objective);

/* Whether the loss follows from counts alone, without looking at any gene's output. */
static inline bool objective_ignores_outputs(const Objective *objective)
{
    return objective->fitness == FITNESS_MAJORITY || objective->fitness == FITNESS_ENTROPY;
}

static inline uint64_t objective_merit(const Objective *objective, uint64_t loss)
{
    return loss < objective->worst ? objective->worst - loss : 0;
}

static inline uint64_t objective_n_log_n(const Objective *objective, uint32_t n)
{
    return n < objective->n_log_n_size ? objective->n_log_n[n] : (uint64_t)n * fixed_log2(n);
}

/* In these, `counts[event * pitch]` is how often one state observed each event. */

/* The slot's most frequent event; in a tie, the more frequent in the whole sample, then the first. A column
 * without events gives `tape->events`. */
uint32_t slot_majority(const Tape *tape, uint32_t column, const uint32_t *counts, size_t pitch);

/* The slot's share of any loss but FITNESS_PREFIX, when its gene gives the output `code`. */
uint64_t slot_loss(const Objective *objective, uint32_t column, uint32_t code, const uint32_t *counts,
                   size_t pitch);

/* In these, the counts of state s start at `counts[s * width]`. */

/* The sum of `slot_loss` over all slots. */
uint64_t genome_loss(const Objective *objective, const Gene *genome, const uint32_t *counts, size_t width);

/* Writes each slot's majority into its gene. */
void genome_label(const Objective *objective, Gene *genome, const uint32_t *counts, size_t width);
