#include "learn/merge/partition.h"

#include "learn/merge/merging.h"

void partition_from_machine(const PrefixTree *tree, const Machine *machine, uint32_t *block)
{
    block[0] = machine->initial;
    for (uint32_t node = 1; node < tree->nodes; node++)
        block[node] =
            machine->next[machine_transition(machine, block[tree->parent[node]], tree->input[node])];
}

void partition_at_random(const PrefixTree *tree, uint32_t blocks, Random *random, uint32_t *block)
{
    for (uint32_t node = 0; node < tree->nodes; node++)
        block[node] = random_below(random, blocks);
}

bool partition_fold(Fold *fold, const uint32_t *block, uint32_t blocks, Meter *meter)
{
    g_autofree uint32_t *home = g_new(uint32_t, blocks);
    for (uint32_t i = 0; i < blocks; i++)
        home[i] = i == block[0] ? 0 : NONE;
    uint64_t sharpened = fold->work;
    for (uint32_t blue; (blue = fold_first_blue(fold));) {
        if (!meter_admit(meter, fold->work))
            return false;
        fold_sharpen_sieve(fold, &sharpened);
        uint32_t *state = &home[block[fold->blue[blue].node]];
        if (*state == NONE) {
            *state = fold->states;
            fold_promote(fold, blue);
        } else if (fold_merge(fold, *state, blue) == FOLD_CONFLICT && !merging_first_fit(fold, blue, meter)) {
            return false;
        }
    }
    return true;
}
