#include "automata/restarting/simulator.h"

#include "automata/restarting/first_phase.h"

/* Zeros after the right sentinel, so that a window is always one load. */
enum { PADDING = 16 };
/* With one for each of its cells, this many words pay for the table of the first phase. */
enum { WORDS_BEFORE_TABLE = 100 };

struct Simulator {
    const RestartingAutomaton *automaton;
    InstructionIndex index;
    Computations *computations;
    FirstPhase first_phase;
    uint64_t words_until_table; /* 0 once it is built */
    uint8_t *tape;
    uint32_t *passed; /* for each position left of the head, its state * 256 + its symbol */
    size_t capacity;
};

Simulator *simulator_new(void)
{
    Simulator *simulator = g_new0(Simulator, 1);
    simulator->computations = computations_new();
    return simulator;
}

void simulator_free(Simulator *simulator)
{
    if (!simulator)
        return;
    instruction_index_clear(&simulator->index);
    computations_free(simulator->computations);
    g_free(simulator->first_phase.cells);
    g_free(simulator->tape);
    g_free(simulator->passed);
    g_free(simulator);
}

void simulator_load(Simulator *simulator, const RestartingAutomaton *automaton)
{
    simulator->automaton = automaton;
    instruction_index_build(&simulator->index, automaton);
    computations_forget(simulator->computations);
    /* The table counts no steps. */
    uint64_t cells = automaton->step_limit ? UINT64_MAX : first_phase_size(automaton);
    simulator->words_until_table = cells == UINT64_MAX ? cells : WORDS_BEFORE_TABLE + cells;
}

bool simulator_may_search(const Simulator *simulator)
{
    return simulator->index.has_choice;
}

static inline Window load_window(const uint8_t *at)
{
    Window window;
    memcpy(&window, at, sizeof window);
    return GUINT64_FROM_LE(window);
}

static uint8_t *write_tape(Simulator *simulator, Word word)
{
    size_t size = (size_t)word.length + 2 + PADDING;
    if (size > simulator->capacity) {
        simulator->capacity = size + size / 2;
        simulator->tape = g_realloc(simulator->tape, simulator->capacity);
        simulator->passed = g_renew(uint32_t, simulator->passed, simulator->capacity);
    }
    uint8_t *tape = simulator->tape;
    tape[0] = LEFT_END;
    if (word.length)
        memcpy(tape + 1, word.letters, word.length);
    memcpy(tape + 1 + word.length, (const uint8_t[PADDING]){RIGHT_END}, PADDING);
    return tape;
}

/* Follows the computation for as long as it has no choice. A restart changes nothing that the head saw more
 * than `lookahead` positions back, so the next phase resumes there; the moves that it skips still count. */
G_GNUC_NO_INLINE static Verdict follow_computation(Simulator *simulator, Word word)
{
    const RestartingAutomaton *automaton = simulator->automaton;
    const InstructionIndex index = simulator->index;
    const uint32_t lookahead = automaton->lookahead, *defaults = automaton->defaults;
    const Window visible = UINT64_MAX >> 8 * (MAX_LOOKAHEAD - lookahead);
    const uint64_t limit = automaton->step_limit ? automaton->step_limit : UINT64_MAX;
    uint8_t *head = write_tape(simulator, word);
    uint32_t *passed = simulator->passed, position = 0, state = 0;
    uint64_t steps = 0;
    for (;;) {
        Window window = load_window(head) & visible;
        uint32_t at = instruction_index_find(&index, state, window), action = defaults[state];
        if (at != NONE) {
            if (G_UNLIKELY(index.entries[at].alternative != NONE))
                return computations_search(simulator->computations, automaton, &simulator->index, word);
            action = index.entries[at].instruction.action;
        }
        if (action < ACTION_ACCEPT && window != RIGHT_END) {
            passed[position++] = state << 8 | *head++;
            /* A predicted branch keeps the next look-up from waiting for this one. */
            if (G_UNLIKELY(action != state))
                state = action;
            continue;
        }
        if ((steps += position + 1) > limit)
            return VERDICT_UNDECIDED;
        if (action != ACTION_RESTART)
            return action == ACTION_ACCEPT ? VERDICT_ACCEPT : VERDICT_REJECT;

        const IndexEntry *restart = &index.entries[at];
        head += restart->removed;
        Window rewritten = GUINT64_TO_LE((load_window(head) & UINT64_MAX << 8 * restart->kept) |
                                         restart->instruction.replacement);
        memcpy(head, &rewritten, sizeof rewritten);
        for (uint32_t back = MIN(position, lookahead); back; back--) {
            *--head = (uint8_t)passed[--position];
            state = passed[position] >> 8;
        }
    }
}

Verdict simulator_judge(Simulator *simulator, Word word)
{
    if (!simulator->words_until_table) {
        uint32_t action = first_phase_run(&simulator->first_phase, word);
        if (action != ACTION_RESTART)
            return action == ACTION_ACCEPT ? VERDICT_ACCEPT : VERDICT_REJECT;
    } else if (!--simulator->words_until_table) {
        first_phase_build(&simulator->first_phase, simulator->automaton, &simulator->index);
    }
    return follow_computation(simulator, word);
}

Verdict simulator_reduces(Simulator *simulator, Word word, Word result)
{
    return computations_reduce(simulator->computations, simulator->automaton, &simulator->index, word,
                               result);
}

const GArray *simulator_analyse(Simulator *simulator, Word word)
{
    computations_forget(simulator->computations);
    computations_search(simulator->computations, simulator->automaton, &simulator->index, word);
    return computations_phases(simulator->computations);
}
