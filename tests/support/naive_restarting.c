#include "support/naive_restarting.h"

typedef struct {
    uint32_t state, action;
    char from[MAX_LOOKAHEAD + 2], to[MAX_LOOKAHEAD + 2];
    size_t from_length, to_length;
} Rule;

struct Naive {
    const RestartingAutomaton *automaton;
    Rule *rules;
    const char *wanted; /* the tape that one cycle must reach, or NULL to look for acceptance */
    uint64_t steps;
};

static size_t spell(Window window, char *text)
{
    size_t length = 0;
    for (; window; window /= 256)
        text[length++] = (char)(window % 256);
    return length;
}

Naive *naive_new(const RestartingAutomaton *automaton)
{
    Naive naive = {automaton, g_new0(Rule, automaton->count)};
    for (uint32_t i = 0; i < automaton->count; i++) {
        Instruction instruction = automaton->instructions[i];
        Rule *rule = &naive.rules[i];
        *rule = (Rule){instruction.state, instruction.action};
        rule->from_length = spell(instruction.window, rule->from);
        rule->to_length = spell(instruction.replacement, rule->to);
    }
    return g_memdup2(&naive, sizeof naive);
}

void naive_free(Naive *naive)
{
    g_free(naive->rules);
    g_free(naive);
}

static bool search(Naive *naive, const char *tape, size_t length, size_t head, uint32_t state);

static bool carry_out(Naive *naive, const char *tape, size_t length, size_t head, const Rule *rule)
{
    naive->steps++;
    if (rule->action == ACTION_ACCEPT || rule->action == ACTION_REJECT)
        return rule->action == ACTION_ACCEPT && !naive->wanted;
    if (rule->action != ACTION_RESTART)
        return tape[head] != RIGHT_END && search(naive, tape, length, head + 1, rule->action);
    size_t shorter = length - rule->from_length + rule->to_length;
    char *next = g_alloca(shorter + 1);
    memcpy(next, tape, head);
    memcpy(next + head, rule->to, rule->to_length);
    memcpy(next + head + rule->to_length, tape + head + rule->from_length,
           length - head - rule->from_length + 1);
    return naive->wanted ? strcmp(next, naive->wanted) == 0 : search(naive, next, shorter, 0, 0);
}

static bool search(Naive *naive, const char *tape, size_t length, size_t head, uint32_t state)
{
    size_t seen = MIN(naive->automaton->lookahead + 1, length - head);
    bool matched = false;
    for (const Rule *rule = naive->rules; rule < naive->rules + naive->automaton->count; rule++)
        if (rule->state == state && rule->from_length == seen && memcmp(rule->from, tape + head, seen) == 0) {
            matched = true;
            if (carry_out(naive, tape, length, head, rule))
                return true;
        }
    return !matched &&
           carry_out(naive, tape, length, head, &(Rule){state, naive->automaton->defaults[state]});
}

static char *write_tape(Word word, char *tape)
{
    tape[0] = LEFT_END;
    memcpy(tape + 1, word.letters, word.length);
    tape[word.length + 1] = RIGHT_END;
    tape[word.length + 2] = '\0';
    return tape;
}

bool naive_accepts(Naive *naive, Word word)
{
    char *tape = g_alloca(word.length + 3);
    naive->steps = 0;
    return search(naive, write_tape(word, tape), word.length + 2, 0, 0);
}

uint64_t naive_steps(const Naive *naive)
{
    return naive->steps;
}

bool naive_reduces(Naive *naive, Word word, Word result)
{
    g_autofree char *wanted = g_malloc(result.length + 3);
    naive->wanted = write_tape(result, wanted);
    bool reduces = naive_accepts(naive, word);
    naive->wanted = NULL;
    return reduces;
}

static Window random_window(uint32_t letters, uint32_t alphabet_size, bool left, bool right, Random *random)
{
    Window window = right ? RIGHT_END : 0;
    while (letters--)
        window = window << 8 | (FIRST_LETTER + random_below(random, alphabet_size));
    return left ? window << 8 | LEFT_END : window;
}

static uint32_t random_move(const RestartingAutomaton *automaton, Random *random)
{
    uint32_t choice = random_below(random, 5);
    return choice < 2 ? ACTION_ACCEPT + choice : random_below(random, automaton->states);
}

RestartingAutomaton *random_restarting(const Alphabet *alphabet, bool deterministic, Random *random)
{
    uint32_t lookahead = random_below(random, random_below(random, 8) ? 3 : MAX_LOOKAHEAD + 1);
    RestartingAutomaton *automaton = restarting_new(alphabet, lookahead);
    for (uint32_t more = random_below(random, 3); more; more--)
        restarting_add_state(automaton);
    for (uint32_t state = 0; state < automaton->states; state++)
        if (!random_below(random, 4))
            automaton->defaults[state] = random_move(automaton, random);
    for (uint32_t attempts = random_below(random, 24); attempts; attempts--) {
        bool left = !random_below(random, 5), right = !random_below(random, 3) && left <= lookahead;
        uint32_t letters = right ? random_below(random, lookahead + 1 - left) : lookahead + 1 - left;
        Instruction instruction = {random_window(letters, alphabet->size, left, right, random), 0,
                                   random_below(random, automaton->states), random_move(automaton, random)};
        if (letters && random_below(random, 2)) {
            instruction.action = ACTION_RESTART;
            instruction.replacement =
                random_window(random_below(random, letters), alphabet->size, left, right, random);
        }
        bool competes = false;
        for (uint32_t i = 0; i < automaton->count; i++)
            competes |= instructions_compete(&automaton->instructions[i], &instruction);
        if (!instruction_fault(&instruction, lookahead) && !(deterministic && competes))
            restarting_add(automaton, instruction);
    }
    restarting_sort(automaton);
    return automaton;
}
