#include "learn/evolve/regularity.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

typedef struct {
    uint32_t output, target;
    bool loops;
} Move;

static Move move_at(const Machine *machine, uint32_t state, uint32_t input)
{
    size_t transition = machine_transition(machine, state, input);
    /* An unknown output counts as one more. */
    return (Move){MIN(machine->output[transition], machine->outputs->size), machine->next[transition],
                  machine->next[transition] == state};
}

/* A loop is an example both of looping and of going to its state. */
static double share_of_example(Move example, Move move)
{
    double same = example.target == move.target;
    return example.output != move.output ? 0 : example.loops ? (3 * move.loops + same) / 4 : same;
}

typedef struct {
    double cells, with_output, with_move;
} Examples;

static void count_example(Examples *examples, Move example, Move move)
{
    if (example.target == NONE)
        return;
    examples->cells++;
    examples->with_output += example.output == move.output;
    examples->with_move += share_of_example(example, move);
}

Bits regularity_cost(const Machine *numbered)
{
    /* Breadth first, so that the numbering does not matter. */
    g_autoptr(Machine) machine = machine_reachable(numbered);
    uint32_t states = machine->states, inputs = machine->inputs->size;
    g_autofree double *belief = g_new(double, states + 1);
    g_autofree uint32_t *entries = g_new0(uint32_t, states),
                        *sightings = g_new0(uint32_t, machine->outputs->size + 1);
    double bits = -portable_log2_gamma(states), cells = 0, loops = 0, trust = LIKENESS_PERCENT / 100.0;
    for (uint32_t state = 0; state < states; state++) {
        /* The last model is the state's own row. */
        for (uint32_t model = 0; model <= state; model++)
            belief[model] = model == state ? 0.25 + 0.75 * !state : 0.75 / state;
        for (uint32_t input = 0; input < inputs; input++) {
            Move move = move_at(machine, state, input);
            if (move.target == NONE)
                continue;
            Examples row = {0}, column = {0};
            for (uint32_t earlier = 0; earlier < input; earlier++)
                count_example(&row, move_at(machine, state, earlier), move);
            for (uint32_t earlier = 0; earlier < state; earlier++)
                count_example(&column, move_at(machine, earlier, input), move);
            double any_output = (sightings[move.output] + 4.0 / MAX(machine->outputs->size, 1)) / (cells + 4);
            double looping = (loops + 1) / (cells + 2);
            double any_target =
                move.loops ? looping
                           : (1 - looping) * (entries[move.target] + 2) / (cells - loops + 2 * states);
            double target =
                (row.with_move + column.with_move + any_target) / (row.with_output + column.with_output + 1);
            double usual = (column.with_output + 2 * any_output) / (column.cells + 2) * target, chance = 0;
            for (uint32_t model = 0; model < state; model++) {
                Move example = move_at(machine, model, input);
                double alike =
                    (share_of_example(example, move) + (example.output == move.output) * target) / 2;
                chance += belief[model] *=
                    example.target == NONE ? usual : trust * alike + (1 - trust) * usual;
            }
            chance += belief[state] *= (row.with_move + usual) / (row.cells + 1);
            for (uint32_t model = 0; model <= state; model++)
                belief[model] /= chance;
            bits -= portable_log2(chance);
            cells++;
            loops += move.loops;
            entries[move.target] += !move.loops;
            sightings[move.output]++;
        }
    }
    return (Bits)(BIT * bits);
}
