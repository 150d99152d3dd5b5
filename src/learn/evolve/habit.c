#include "learn/evolve/habit.h"

#include "learn/evolve/ranking.h"

#include <string.h>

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

Machine *habit_complete(const Machine *known)
{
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

typedef struct {
    uint32_t state, input;
} Cell;

static bool count_example(const Machine *machine, Cell own, Cell example, uint32_t *counts)
{
    size_t transition = machine_transition(machine, own.state, own.input);
    size_t other = machine_transition(machine, example.state, example.input);
    uint32_t target = machine->next[other];
    if (other == transition || target == NONE ||
        (machine->kind == KIND_MEALY && machine->output[other] != machine->output[transition]))
        return false;
    counts[target == example.state ? own.state : target]++;
    return true;
}

uint32_t habit_count_examples(const Machine *machine, size_t transition, uint32_t *counts)
{
    uint32_t inputs = machine->inputs->size, examples = 0;
    g_assert(inputs > 0);
    Cell own = {transition / inputs, transition % inputs};
    for (uint32_t input = 0; input < inputs; input++)
        examples += count_example(machine, own, (Cell){own.state, input}, counts);
    for (uint32_t state = 0; state < machine->states; state++)
        examples += count_example(machine, own, (Cell){state, own.input}, counts);
    return examples;
}

bool habit_is_strong(const Machine *machine)
{
    enum { MOST_TRIED = 512 };
    g_autofree uint32_t *counts = g_new(uint32_t, machine->states);
    uint64_t examples = 0, right = 0;
    size_t stride = machine_transitions(machine) / MOST_TRIED | 1;
    for (size_t transition = 0; transition < machine_transitions(machine); transition += stride) {
        if (machine->next[transition] == NONE)
            continue;
        memset(counts, 0, machine->states * sizeof *counts);
        examples += habit_count_examples(machine, transition, counts);
        right += counts[machine->next[transition]];
    }
    /* Chance gets one in `states` right. Ask for a tenth of the way from there to all. */
    return 10 * right * machine->states > examples * (machine->states + 9);
}
