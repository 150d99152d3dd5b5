#include "automata/random_machine.h"

#include "automata/forest_fire.h"
#include "automata/minimise.h"
#include "automata/run_target.h"
#include "base/error.h"
#include "base/fixed_log.h"
#include "base/memory.h"

/* Abbadingo's generator is defined for two inputs. Below these sizes no graph has the depth it asks for;
 * above them, hitting the size by chance takes too long. */
enum { ABBADINGO_FEWEST_STATES = 4, ABBADINGO_MOST_STATES = 1 << 14 };
enum { MOST_SYMBOLS = 1 << 20 };
/* To draw it, minimise it, and write it out. */
enum { BYTES_A_TRANSITION = 120, BYTES_A_STATE = 100 };

uint32_t abbadingo_depth(uint32_t states)
{
    uint32_t twice_logarithm = (2 * fixed_log2(states) + FIXED_LOG_ONE / 2) / FIXED_LOG_ONE;
    return MAX(twice_logarithm, 2) - 2;
}

static void draw_spanning_graph(Machine *machine, Random *random)
{
    g_autofree uint32_t *unset = g_new(uint32_t, machine_transitions(machine));
    uint32_t count = 0;
    for (uint32_t state = 0; state < machine->states; state++) {
        if (state) {
            uint32_t chosen = random_below(random, count);
            machine->next[unset[chosen]] = state;
            unset[chosen] = unset[--count];
        }
        for (uint32_t input = 0; input < machine->inputs->size; input++)
            unset[count++] = (uint32_t)machine_transition(machine, state, input);
    }
    while (count)
        machine->next[unset[--count]] = random_below(random, machine->states);
}

/* Draws the part of a random graph on 5n/4 nodes that its root reaches. Returns whether that has n nodes. */
static bool draw_reached_graph(Machine *machine, Random *random)
{
    uint32_t nodes = (5 * machine->states + 2) / 4, reached = 1;
    for (size_t transition = 0; transition < (size_t)reached * machine->inputs->size; transition++) {
        /* The nodes not yet reached are all alike, so any of them takes the next number. */
        uint32_t node = random_below(random, nodes);
        machine->next[transition] = node < reached ? node : reached++;
        if (reached > machine->states)
            return false;
    }
    return reached == machine->states;
}

static void draw_graph(Machine *machine, Random *random)
{
    if (machine->kind != KIND_DFA || machine->inputs->size != 2 ||
        machine->states < ABBADINGO_FEWEST_STATES || machine->states > ABBADINGO_MOST_STATES) {
        draw_spanning_graph(machine, random);
        return;
    }
    while (!draw_reached_graph(machine, random) || machine_depth(machine) != abbadingo_depth(machine->states))
        continue;
}

bool generator_check(Generator generator, Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs,
                     GError **error)
{
    if (generator == GENERATOR_FOREST_FIRE && kind != KIND_DFA)
        return fail(error, "the forest fire makes DFAs, not machines of kind %s", kind_name(kind));
    outputs = kind == KIND_DFA ? 2 : outputs;
    if (!states || !inputs || !outputs)
        return fail(error, "a random machine needs at least one state, one input and one output");
    if (outputs == 1 && states > 1)
        return fail(error, "no minimal machine has %u states and only one output", states);
    if (MAX(inputs, outputs) > MOST_SYMBOLS)
        return fail(error, "a random machine has at most %d inputs and as many outputs", MOST_SYMBOLS);
    if ((uint64_t)states * inputs > MACHINE_MAX_TRANSITIONS)
        return fail(error, "%u states x %u inputs is past the limit of %d transitions", states, inputs,
                    MACHINE_MAX_TRANSITIONS);
    return true;
}

Machine *random_machine(Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs, Random *random,
                        GError **error)
{
    if (!generator_check(GENERATOR_UNIFORM, kind, states, inputs, outputs, error) ||
        !memory_check(states * (BYTES_A_STATE + (uint64_t)inputs * BYTES_A_TRANSITION), "such a machine",
                      error))
        return NULL;
    g_autoptr(Alphabet) input_names = alphabet_numbered(inputs);
    g_autoptr(Alphabet) output_names = alphabet_numbered(kind == KIND_DFA ? 2 : outputs);
    g_autoptr(Machine) drawn = machine_new(kind, states, input_names, output_names);
    for (;;) {
        draw_graph(drawn, random);
        for (size_t slot = 0; slot < machine_slots(drawn); slot++)
            drawn->output[slot] = random_below(random, output_names->size);
        g_autoptr(Machine) minimal = machine_minimise(drawn);
        if (minimal->states == states)
            return g_steal_pointer(&minimal);
    }
}

const char *generator_name(size_t generator)
{
    static const char *const NAMES[] = {"uniform", "forest-fire", NULL};
    return NAMES[generator];
}

Machine *generator_draw(Generator generator, Kind kind, uint32_t states, uint32_t inputs, uint32_t outputs,
                        Random *random, GError **error)
{
    if (!generator_check(generator, kind, states, inputs, outputs, error))
        return NULL;
    return generator == GENERATOR_FOREST_FIRE ? forest_fire_dfa(states, inputs, random, error)
                                              : random_machine(kind, states, inputs, outputs, random, error);
}
