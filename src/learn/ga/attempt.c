#include "learn/ga/attempt.h"

#include "learn/ga/layout.h"

static uint64_t last_evaluation(const TableAttempt *attempt)
{
    return attempt->patience ? MIN(attempt->budget, attempt->best.evaluations + attempt->patience)
                             : attempt->budget;
}

uint32_t attempt_allowance(const TableAttempt *attempt, uint32_t wanted)
{
    return (uint32_t)MIN(wanted, attempt->budget - attempt->evaluations);
}

bool attempt_record(TableAttempt *attempt, const Gene *genomes, const uint64_t *losses, uint32_t size)
{
    const Layout *layout = attempt->problem->layout;
    uint64_t before = attempt->evaluations, last = last_evaluation(attempt);
    for (uint32_t i = 0; i < size && before + i < last; i++) {
        if (losses[i] >= attempt->best.loss)
            continue;
        attempt->evaluations = before + i + 1;
        attempt->best = (Improvement){attempt->evaluations, losses[i]};
        genome_copy(layout, genomes + (size_t)i * layout->shape.stride, attempt->best_genome);
        if (!attempt->proceed(attempt) || !losses[i])
            return false;
        last = last_evaluation(attempt);
    }
    attempt->evaluations = MIN(before + size, last);
    if (attempt->evaluations - attempt->last_heartbeat >= attempt->heartbeat) {
        attempt->last_heartbeat = attempt->evaluations;
        if (!attempt->proceed(attempt))
            return false;
    }
    return attempt->evaluations < last;
}
