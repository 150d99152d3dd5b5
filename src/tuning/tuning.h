#pragma once

#include "plan/plan.h"
#include "plan/plot_settings.h"
#include "store/record.h"
#include "tuning/race.h"

/* The contenders whose labels start alike, since they come from one entry's grid, and their race. */
typedef struct {
    char *name;
    GPtrArray *contenders;
    Race *race;
    uint32_t left;
} Heat;

typedef struct {
    const Plan *plan;
    Measure measure;
    GArray *heats;
    uint64_t blocks, runs, failures; /* so far; a block is one repeat on one instance */
    /* Private. */
    GArray *places, *finished;
    uint32_t *fewest_states; /* by cell, of the solved answers */
    uint64_t layers_done, layer_limit, widest, samples;
    bool has_one_target;
    Store *store;
} Tuning;

/* Races each entry that has a grid and whose name or method fits `pattern`, which may be NULL. */
Tuning *tuning_new(const Plan *plan, const char *pattern, Measure measure, GError **error);
void tuning_free(Tuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tuning, tuning_free)

bool tuning_is_over(const Tuning *tuning);

/* Runs the candidates that are left on half as many blocks again, then drops the clear losers. A signal ends
 * the stage early, and makes the standings meaningless. */
bool tuning_advance(Tuning *tuning, uint32_t jobs, const atomic_int *signal, GError **error);
