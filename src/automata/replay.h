#pragma once

#include "automata/machine.h"

/* A machine driven by the symbols of other alphabets: the one definition of how it answers. */
typedef struct {
    const Machine *machine;
    uint32_t *input;  /* for each foreign input, the machine's or NONE */
    uint32_t *output; /* for each foreign output, the machine's or NONE */
} Replay;

/* Besides a state, a replay can be off the table: after an undefined transition, or an unknown symbol. */
#define REPLAY_UNDEFINED NONE
#define REPLAY_FOREIGN (NONE - 1)

static inline Replay replay_begin(const Machine *machine, const Alphabet *inputs, const Alphabet *outputs)
{
    return (Replay){machine, alphabet_map(inputs, machine->inputs), alphabet_map(outputs, machine->outputs)};
}

static inline void replay_end(Replay *replay)
{
    g_free(replay->input);
    g_free(replay->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_end)

/* Moves `state` on, and returns the machine's output or NONE. */
static inline uint32_t replay_step(const Replay *replay, uint32_t *state, uint32_t foreign_input)
{
    uint32_t input = replay->input[foreign_input];
    if (G_UNLIKELY(input == NONE))
        *state = REPLAY_FOREIGN;
    if (G_UNLIKELY(*state >= REPLAY_FOREIGN))
        return NONE;
    size_t transition = machine_transition(replay->machine, *state, input);
    *state = replay->machine->next[transition];
    return machine_step_output(replay->machine, transition);
}

/* Whether `answer`, given on reaching `state`, is the known output `expected`. */
static inline bool replay_is_right(const Replay *replay, uint32_t state, uint32_t answer, uint32_t expected)
{
    if (G_LIKELY(answer != NONE))
        return answer == replay->output[expected];
    return replay->machine->kind == KIND_DFA && state != REPLAY_FOREIGN && replay->output[expected] == REJECT;
}
