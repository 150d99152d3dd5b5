#include "automata/description_length.h"
#include "base/portable_log.h"

enum { URN_STRENGTH = 2 };

/* Each transition names a state, and all numberings of the states but the first are the same machine. */
Bits description_of_targets(uint32_t states, uint64_t transitions)
{
    return (Bits)(BIT * ((double)transitions * portable_log2(states) - portable_log2_gamma(states)));
}

/* Of so many answers to one question, with Laplace's prior. */
static double answer_bits(double yes, double no)
{
    return portable_log2_gamma(yes + no + 2) - portable_log2_gamma(yes + 1) - portable_log2_gamma(no + 1);
}

Bits description_of_habitual_targets(const Machine *machine)
{
    uint32_t states = machine->states, parallel = 0, apart = 0, loops = 0, others = 0;
    g_autofree uint32_t *entries = g_new0(uint32_t, states), *last_source = g_new0(uint32_t, states);
    double ways = 1, bits = -portable_log2_gamma(states);
    for (uint32_t state = 0; state < states; state++) {
        const uint32_t *row = &machine->next[machine_transition(machine, state, 0)];
        for (uint32_t input = 0, targets = 0; input < machine->inputs->size; input++) {
            uint32_t target = row[input];
            if (target == NONE)
                continue;
            if (last_source[target] == state + 1) {
                parallel++;
                ways *= targets;
            } else {
                apart += targets++ > 0;
                loops += target == state;
                /* Polya's urn. */
                ways *= target == state
                            ? 1
                            : (others++ + (double)URN_STRENGTH * states) / (entries[target]++ + URN_STRENGTH);
            }
            last_source[target] = state + 1;
            if (ways > 1e200) {
                bits += portable_log2(ways);
                ways = 1;
            }
        }
    }
    return (Bits)(BIT *
                  (bits + portable_log2(ways) + answer_bits(parallel, apart) + answer_bits(loops, others)));
}

/* The odds of an output being right against its being one particular other. */
Bits description_of_error(double noise, uint32_t outputs)
{
    double odds = (1 - noise) * (MAX(outputs, 2) - 1) / MAX(noise, 1e-9);
    return MAX((Bits)(BIT * portable_log2(MAX(odds, 1))), BIT / 4);
}
