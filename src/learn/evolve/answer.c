#include "learn/evolve/answer.h"

#include "learn/evolve/ranking.h"

enum { MOST_PROBES = 2048, PROBE_STEPS = 1 << 15 };

/* In place of a target. */
#define STAYS (NONE - 1)

/* The most frequent behaviour in a row or column of the table. */
typedef struct {
    uint32_t target, output;
    uint64_t count, total;
} Habit;

static Habit find_habit(const Machine *machine, size_t first, size_t stride, uint32_t length, Ranked *seen)
{
    Habit habit = {STAYS, NONE};
    for (size_t i = 0, transition = first; i < length; i++, transition += stride) {
        uint32_t target = machine->next[transition];
        if (target != NONE)
            seen[habit.total++] = (Ranked){target == transition / machine->inputs->size ? STAYS : target,
                                           machine->kind == KIND_MEALY ? machine->output[transition] : NONE};
    }
    ranking_sort(seen, habit.total);
    for (uint64_t i = 0, run = 0; i < habit.total; i++) {
        run = i && seen[i].key == seen[i - 1].key && seen[i].item == seen[i - 1].item ? run + 1 : 1;
        if (run > habit.count)
            habit = (Habit){seen[i].key, seen[i].item, run, habit.total};
    }
    return habit;
}

/* Outputs tend to follow the input, so one sighting on that input is a habit, while a state needs two. */
static bool is_firmer(const Habit *row, const Habit *column)
{
    return row->count &&
           (!column->count || (row->count - 1) * (column->total + 1) > column->count * row->total);
}

Machine *answer_with_guesses(const Individual *individual)
{
    const Machine *known = individual->machine;
    Machine *machine = machine_copy(known);
    if (known->kind == KIND_DFA || machine_is_complete(known))
        return machine;
    uint32_t inputs = known->inputs->size;
    g_autofree Ranked *seen = g_new(Ranked, MAX(inputs, known->states));
    g_autofree Habit *columns = g_new(Habit, inputs);
    for (uint32_t input = 0; input < inputs; input++)
        columns[input] = find_habit(known, input, inputs, known->states, seen);
    for (uint32_t state = 0; state < known->states; state++) {
        Habit row = find_habit(known, machine_transition(known, state, 0), 1, inputs, seen);
        for (uint32_t input = 0; input < inputs; input++) {
            size_t transition = machine_transition(known, state, input);
            const Habit *habit = is_firmer(&row, &columns[input]) ? &row : &columns[input];
            if (known->next[transition] != NONE)
                continue;
            machine->next[transition] = habit->target == STAYS ? state : habit->target;
            if (known->kind == KIND_MEALY)
                machine->output[transition] = habit->output;
        }
    }
    return machine;
}

/* A hash of the answers to random inputs, at the positions where `sequence` knows its own. */
static uint64_t probe(const Machine *machine, const Sample *sample, uint32_t sequence, Random random)
{
    uint64_t hash = 0;
    uint32_t state = machine->initial, length = MIN(sample_length(sample, sequence), PROBE_STEPS / 64);
    for (uint32_t position = 1; position <= length && state != NONE; position++) {
        size_t transition =
            machine_transition(machine, state, sample->input[random_below(&random, sample->steps)]);
        state = machine->next[transition];
        if (state == NONE || *sample_output_at(sample, sequence, position) != NONE)
            hash = hash * 0x9e3779b97f4a7c15U + machine_step_output(machine, transition) + 1;
    }
    return hash;
}

const Individual *answer_most_central(Individual *const *peers, uint32_t count, const Sample *sample,
                                      Random *random)
{
    g_autofree uint64_t *answers = g_new(uint64_t, count), *agreements = g_new0(uint64_t, count);
    for (uint32_t probes = 0, steps = 0; probes < MOST_PROBES && steps < PROBE_STEPS; probes++) {
        uint32_t sequence = random_below(random, sample->sequences);
        Random inputs = {random_next(random)};
        steps += MIN(sample_length(sample, sequence), PROBE_STEPS / 64);
        for (uint32_t i = 0; i < count; i++)
            answers[i] = probe(peers[i]->machine, sample, sequence, inputs);
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t j = 0; j < count; j++)
                agreements[i] += answers[i] == answers[j];
    }
    uint32_t central = 0;
    for (uint32_t i = 1; i < count; i++)
        if (agreements[i] > agreements[central])
            central = i;
    return peers[central];
}
