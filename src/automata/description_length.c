#include "automata/description_length.h"
#include "base/portable_log.h"

/* Each transition names a state, and all numberings of the states but the first are the same machine. */
Bits description_of_targets(uint32_t states, uint64_t transitions)
{
    return (Bits)(BIT * ((double)transitions * portable_log2(states) - portable_log2_gamma(states)));
}

/* The odds of an output being right against its being one particular other. */
Bits description_of_error(double noise, uint32_t outputs)
{
    double odds = (1 - noise) * (MAX(outputs, 2) - 1) / MAX(noise, 1e-9);
    return MAX((Bits)(BIT * portable_log2(MAX(odds, 1))), BIT / 4);
}
