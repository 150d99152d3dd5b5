/* Leskovec's forest fire, adapted to DFAs. Each new state is entered from a random old one, its ambassador. A
 * fire spreads from there along transitions, and the new state gets a transition to each state that burns. */
#include "automata/forest_fire.h"

#include "automata/dfa.h"
#include "automata/stamina_sample.h"
#include "base/error.h"
#include "base/memory.h"

/* The competition's values: the chance of one more predecessor, successor, loop or parallel transition. */
static const double BURN_SOURCE = 0.31, BURN_SUCCESSOR = 0.31 * 0.385, LOOP = 0.2, PARALLEL = 0.2;

/* Ours: below this, walks repeat themselves more than those in the competition's files do. */
static const double ENOUGH_VARIETY = 0.3;

enum {
    MOST_FORESTS = 2000,
    MOST_CANDIDATES = 20,
    /* Many states of a forest are dead ends, or behave alike. */
    GROWN_FOR_A_STATE = 6,
    BYTES_A_TRANSITION = 200,
};

typedef struct {
    Machine *dfa; /* with room for more states than it has */
    Random *random;
    GPtrArray *sources; /* by state, the states with a transition to it */
    uint32_t *degree;
    uint32_t *burnt_for; /* by state, the new state whose fire reached it last */
    uint32_t full_states;
} Forest;

static uint32_t draw_geometric(Random *random, double chance)
{
    uint32_t count = 0;
    while (random_chance(random, chance))
        count++;
    return count;
}

static void link_states(Forest *forest, uint32_t from, uint32_t to)
{
    uint32_t inputs = forest->dfa->inputs->size, *row = &forest->dfa->next[(size_t)from * inputs];
    if (forest->degree[from] < inputs)
        g_array_append_val(forest->sources->pdata[to], from);
    for (uint32_t left = 1 + draw_geometric(forest->random, PARALLEL);
         left && forest->degree[from] < inputs;) {
        uint32_t input = random_below(forest->random, inputs);
        if (row[input] == NONE) {
            row[input] = to;
            forest->full_states += ++forest->degree[from] == inputs;
            left--;
        }
    }
}

/* Moves a geometric number of the candidates to `caught`. */
static void catch_some(Forest *forest, GArray *candidates, double chance, GArray *caught)
{
    for (uint32_t left = draw_geometric(forest->random, chance); left && candidates->len; left--) {
        uint32_t place = random_below(forest->random, candidates->len);
        g_array_append_val(caught, g_array_index(candidates, uint32_t, place));
        g_array_remove_index_fast(candidates, place);
    }
}

static bool holds_state(const GArray *states, uint32_t state)
{
    for (guint i = 0; i < states->len; i++)
        if (g_array_index(states, uint32_t, i) == state)
            return true;
    return false;
}

static void burn(Forest *forest, uint32_t fresh, uint32_t at)
{
    const GArray *sources = forest->sources->pdata[at];
    g_autoptr(GArray) before = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) after = g_array_copy(before), caught = g_array_copy(before);
    for (guint i = 0; i < sources->len; i++)
        if (forest->burnt_for[g_array_index(sources, uint32_t, i)] != fresh)
            g_array_append_val(before, g_array_index(sources, uint32_t, i));
    for (uint32_t input = 0; input < forest->dfa->inputs->size; input++) {
        uint32_t next = forest->dfa->next[machine_transition(forest->dfa, at, input)];
        if (next != NONE && forest->burnt_for[next] != fresh && !holds_state(before, next) &&
            !holds_state(after, next))
            g_array_append_val(after, next);
    }
    catch_some(forest, before, BURN_SOURCE, caught);
    catch_some(forest, after, BURN_SUCCESSOR, caught);
    for (guint i = 0; i < caught->len; i++) {
        forest->burnt_for[g_array_index(caught, uint32_t, i)] = fresh;
        link_states(forest, fresh, g_array_index(caught, uint32_t, i));
    }
    for (guint i = 0; i < caught->len; i++)
        burn(forest, fresh, g_array_index(caught, uint32_t, i));
}

static void add_state(Forest *forest)
{
    uint32_t fresh = forest->dfa->states++, ambassador;
    forest->dfa->output[fresh] = random_below(forest->random, 2);
    g_ptr_array_add(forest->sources, g_array_new(false, false, sizeof(uint32_t)));
    if (!fresh)
        return;
    do
        ambassador = random_below(forest->random, fresh);
    while (forest->degree[ambassador] == forest->dfa->inputs->size);
    link_states(forest, ambassador, fresh);
    if (random_chance(forest->random, LOOP))
        link_states(forest, fresh, fresh);
    forest->burnt_for[fresh] = forest->burnt_for[ambassador] = fresh;
    burn(forest, fresh, ambassador);
}

/* NULL if the forest's minimal form steps over the size, or never gets there. */
static Machine *grow_forest(uint32_t states, const Alphabet *inputs, const Alphabet *labels, Random *random)
{
    uint32_t room = GROWN_FOR_A_STATE * states;
    g_autoptr(Machine) dfa = machine_new(KIND_DFA, room, inputs, labels);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree uint32_t *degree = g_new0(uint32_t, room), *burnt_for = g_new0(uint32_t, room);
    Forest forest = {dfa, random, sources, degree, burnt_for};
    dfa->states = 0;
    add_state(&forest);
    for (uint32_t size = 0; size < states;) {
        for (uint32_t batch = MAX(1, (states - size) / 2); batch; batch--) {
            if (dfa->states == room || forest.full_states == dfa->states)
                return NULL;
            add_state(&forest);
        }
        g_autoptr(Machine) minimal = dfa_without_sink(dfa);
        if ((size = minimal->states) == states)
            return g_steal_pointer(&minimal);
    }
    return NULL;
}

Machine *forest_fire_dfa(uint32_t states, uint32_t inputs, Random *random, GError **error)
{
    if (!memory_check((uint64_t)states * (inputs + 1) * BYTES_A_TRANSITION, "such a machine", error))
        return NULL;
    g_autoptr(Alphabet) input_names = alphabet_numbered(inputs), labels = alphabet_numbered(2);
    Machine *best = NULL;
    double best_variety = 0;
    for (uint32_t forests = 0, candidates = 0;
         forests < MOST_FORESTS && candidates < MOST_CANDIDATES && best_variety < ENOUGH_VARIETY; forests++) {
        g_autoptr(Machine) dfa = grow_forest(states, input_names, labels, random);
        double variety = dfa ? stamina_variety(dfa, random) : 0;
        candidates += dfa != NULL;
        if (variety > best_variety) {
            g_clear_pointer(&best, machine_free);
            best = g_steal_pointer(&dfa);
            best_variety = variety;
        }
    }
    if (!best)
        fail(error, "no forest fire grew to %u states on %u inputs; give it more inputs", states, inputs);
    return best;
}
