#include "base/random.h"

uint64_t random_seed_from_number(uint64_t seed, uint64_t number)
{
    Random random = {seed};
    random.state = random_next(&random) ^ number;
    return random_next(&random);
}

uint64_t random_seed_from_text(uint64_t seed, const char *text)
{
    for (; *text; text++)
        seed = random_seed_from_number(seed, (unsigned char)*text);
    return random_seed_from_number(seed, 0);
}

void random_shuffle(Random *random, uint32_t *values, size_t count)
{
    for (; count > 1; count--) {
        size_t chosen = random_below64(random, count);
        uint32_t value = values[chosen];
        values[chosen] = values[count - 1];
        values[count - 1] = value;
    }
}
