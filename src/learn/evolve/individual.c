#include "learn/evolve/individual.h"

#include "automata/description_length.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/regularity.h"

Individual *individual_blank(Machine *machine, Model model)
{
    Individual *individual = g_atomic_rc_box_new0(Individual);
    *individual = (Individual){machine, model, g_new0(uint64_t, machine_transitions(machine))};
    return individual;
}

void individual_set_cost(Individual *individual, const SampleTree *tree, Bits cost)
{
    individual->cost = cost;
    individual->explains = cost + (Bits)CLEAR_BITS * BIT < tree->raw_cost;
}

uint64_t individual_regularity_work(const SampleTree *tree, const Machine *machine)
{
    uint64_t work = machine_transitions(machine) * (2 * (uint64_t)machine->states + tree->inputs + 8);
    return tree->mealy && tree->inputs > 2 && work < (uint64_t)REGULARITY_PER_STEP * tree->size ? work : 0;
}

Individual *individual_new(const SampleTree *tree, Machine *machine)
{
    const OutputModel *model = tree->model;
    Individual *individual = individual_blank(machine, MODEL_LABELS);
    g_autofree uint32_t *states = sample_tree_run(tree, machine);
    g_autofree bool *paid = g_new0(bool, machine_slots(machine));
    uint64_t transitions = 0;
    g_autofree uint8_t *uses = g_new0(uint8_t, machine_transitions(machine));
    for (uint32_t step = 0; step < tree->size; step++) {
        const TreeStep *at = &tree->steps[step];
        size_t slot = machine->initial;
        if (step) {
            size_t transition = machine_transition(machine, states[at->parent], at->input);
            transitions += !uses[transition];
            uses[transition] = MIN(uses[transition] + MAX(tree->votes[step], 1), WEAK_USES + 1);
            individual->traffic[transition] += MAX(tree->mass[step], 1);
            slot = machine_slot(machine, transition);
        }
        if (at->label == NONE)
            continue;
        if (machine->output[slot] != tree->prefixes->labels[at->label].output) {
            individual->errors += tree->votes[step];
        } else if (!paid[slot]) {
            paid[slot] = true;
            individual->cost += model->cost[at->label];
        }
    }
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        individual->weak += uses[transition] && uses[transition] <= WEAK_USES;
    Bits plain = individual->cost + description_of_targets(machine->states, transitions);
    Bits by_copies = individual_regularity_work(tree, machine) ? regularity_cost(machine) : plain;
    individual->regular = by_copies + (Bits)CLEAR_BITS * BIT < plain;
    individual_set_cost(individual, tree,
                        MIN(plain, by_copies) + (Bits)individual->errors * model->error_cost +
                            tree->mass[0] * model->right_cost);
    return individual;
}

Individual *individual_ref(Individual *individual)
{
    return individual ? g_atomic_rc_box_acquire(individual) : NULL;
}

static void clear(gpointer data)
{
    Individual *individual = data;
    machine_free(individual->machine);
    g_free(individual->traffic);
}

void individual_unref(Individual *individual)
{
    if (individual)
        g_atomic_rc_box_release_full(individual, clear);
}

void individual_assign(Individual **holder, Individual *individual)
{
    Individual *former = *holder;
    *holder = individual_ref(individual);
    individual_unref(former);
}

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

int individual_compare(const SampleTree *tree, uint32_t max_states, const Individual *a, const Individual *b)
{
    if (!a || !b)
        return !a - !b;
    uint32_t first = a->machine->states, second = b->machine->states;
    int by_size = !tree->model->noisy && a->model == MODEL_LABELS && b->model == MODEL_LABELS
                      ? compare_numbers(first, second)
                  : max_states ? compare_numbers(first > max_states, second > max_states)
                               : 0;
    return by_size ? by_size : compare_numbers(a->cost, b->cost);
}

uint32_t individual_most_explaining_states(const SampleTree *tree)
{
    Bits label_cost = tree->raw_cost / MAX(tree->mass[0], 1);
    Bits outputs = tree->mealy ? tree->inputs * label_cost : label_cost;
    uint32_t states = 2;
    while (states < tree->size &&
           states * ((MAX(tree->inputs, 1) - 1) * bits_of(&tree->model->tables, states) + outputs + BIT) <
               tree->raw_cost)
        states += 1 + states / 16;
    return states;
}
