#include "automata/walker.h"

Walker walker_begin(const Machine *machine, Random *random)
{
    Walker walker = {machine, random, g_new0(uint32_t, machine->states + 1),
                     g_new(uint32_t, machine_transitions(machine) + 1)};
    uint32_t count = 0;
    for (uint32_t state = 0; state < machine->states; state++) {
        for (uint32_t input = 0; input < machine->inputs->size; input++)
            if (machine->next[machine_transition(machine, state, input)] != NONE)
                walker.defined[count++] = input;
        walker.first[state + 1] = count;
    }
    return walker;
}

void walker_end(Walker *walker)
{
    g_free(walker->first);
    g_free(walker->defined);
}

void walker_extend(const Walker *walker, GArray *word, uint32_t length)
{
    const Machine *machine = walker->machine;
    uint32_t given = word->len, state = machine->initial, position = 0;
    g_array_set_size(word, MAX(given, length));
    if (machine->inputs->size && walker->first[machine->states] == machine_transitions(machine)) {
        /* In a complete machine the state does not matter, so no draw waits for the one before. */
        Random random = *walker->random;
        for (uint32_t *inputs = (uint32_t *)word->data, choices = machine->inputs->size; given < length;
             given++)
            inputs[given] = random_below(&random, choices);
        *walker->random = random;
        return;
    }
    for (uint32_t *inputs = (uint32_t *)word->data; position < word->len; position++) {
        uint32_t first = walker->first[state], choices = walker->first[state + 1] - first;
        if (!choices)
            break;
        if (position >= given)
            inputs[position] = walker->defined[first + random_below(walker->random, choices)];
        state = machine->next[machine_transition(machine, state, inputs[position])];
    }
    g_array_set_size(word, position);
}

uint32_t walker_word_length(const Walker *walker, uint32_t longest)
{
    uint32_t inputs = walker->machine->inputs->size;
    if (inputs < 2)
        return random_below(walker->random, longest + 1);
    /* Each shorter length has 1/inputs as many words. Falling below 0 starts again. */
    uint32_t length = longest;
    while (random_below(walker->random, inputs) == 0)
        length = length ? length - 1 : longest;
    return length;
}
