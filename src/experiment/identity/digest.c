#include "experiment/identity/digest.h"

#include "base/random.h"

static uint64_t digest_alphabets(const Alphabet *inputs, const Alphabet *outputs)
{
    uint64_t hash = inputs->size;
    for (uint32_t s = 0; s < inputs->size; s++)
        hash = random_seed_from_text(hash, inputs->names[s]);
    for (uint32_t s = 0; s < outputs->size; s++)
        hash = random_seed_from_text(hash, outputs->names[s]);
    return hash;
}

uint64_t digest_machine(const Machine *minimal)
{
    uint64_t hash = digest_alphabets(minimal->inputs, minimal->outputs);
    for (size_t t = 0; t < machine_transitions(minimal); t++)
        hash = random_seed_from_number(hash, minimal->next[t]);
    for (size_t s = 0; s < machine_slots(minimal); s++)
        hash = random_seed_from_number(hash, minimal->output[s]);
    return hash;
}

uint64_t digest_sample(const Sample *sample)
{
    uint64_t sum = digest_alphabets(sample->inputs, sample->outputs);
    for (uint32_t s = 0; s < sample->sequences; s++) {
        uint64_t hash = random_seed_from_number(0, sample->initial_output[s]);
        for (uint32_t step = sample->start[s]; step < sample->start[s + 1]; step++)
            hash = random_seed_from_number(hash, (uint64_t)sample->input[step] << 32 | sample->output[step]);
        sum += hash;
    }
    return sum;
}
