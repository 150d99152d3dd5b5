#include "learn/command/symbols.h"

#include <string.h>

Alphabet *symbols_plain(const Alphabet *alphabet)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        const char *name = alphabet->names[symbol];
        if (!*name || name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")])
            return alphabet_numbered(alphabet->size);
    }
    return alphabet_ref(alphabet);
}

Machine *symbols_restore(const Machine *answer, const Sample *shown, const Sample *sample)
{
    g_autofree uint32_t *input_of = alphabet_map(shown->inputs, answer->inputs);
    g_autofree uint32_t *output_of = alphabet_map(answer->outputs, shown->outputs);
    Machine *restored = machine_new(answer->kind, answer->states, sample->inputs, sample->outputs);
    restored->initial = answer->initial;
    for (uint32_t state = 0; state < answer->states; state++) {
        if (answer->kind != KIND_MEALY)
            restored->output[state] = answer->output[state];
        for (uint32_t input = 0; input < sample->inputs->size; input++) {
            if (input_of[input] == NONE)
                continue;
            size_t from = machine_transition(answer, state, input_of[input]);
            size_t to = machine_transition(restored, state, input);
            restored->next[to] = answer->next[from];
            if (answer->kind == KIND_MEALY)
                restored->output[to] = answer->output[from];
        }
    }
    for (size_t slot = 0; slot < machine_slots(restored); slot++)
        if (restored->output[slot] != NONE)
            restored->output[slot] = output_of[restored->output[slot]];
    return restored;
}
