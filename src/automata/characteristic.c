#include "automata/characteristic.h"

#include "automata/compare.h"
#include "automata/minimise.h"
#include "automata/run_target.h"
#include "base/error.h"
#include "base/random.h"

enum { MOST_STATES = 20000, MOST_STEPS = 1 << 26 };

/* A node of the splitting tree. The words on the way from a state's leaf to the root identify it, and any
 * two states share one that tells them apart. */
typedef struct Split {
    const struct Split *parent;
    Sample *separator;
} Split;

typedef struct {
    uint64_t response;
    uint32_t state;
} Member;

typedef struct {
    uint32_t first, end;
} Block;

static void split_free(void *split)
{
    sample_free(((Split *)split)->separator);
    g_free(split);
}

static Sample *separate(const Machine *machine, uint32_t a, uint32_t b)
{
    Machine from_a = *machine, from_b = *machine;
    from_a.initial = a;
    from_b.initial = b;
    Sample *separator = machine_distinguish(&from_a, &from_b);
    return separator ? separator : machine_distinguish(&from_b, &from_a);
}

/* A hash of the outputs that a sample would show for the separator's inputs from `state`. */
static uint64_t response(const Machine *machine, uint32_t state, const Sample *separator)
{
    uint64_t hash = machine->kind == KIND_MEALY ? 0 : machine->output[state];
    for (uint32_t step = 0; step < separator->steps; step++) {
        size_t transition = machine_transition(machine, state, separator->input[step]);
        uint32_t output = machine_step_output(machine, transition);
        hash = machine->kind == KIND_DFA ? output : random_seed_from_number(hash, output);
        state = machine->next[transition];
        if (state == NONE)
            break;
    }
    return hash;
}

static int compare_members(const void *a, const void *b)
{
    const Member *x = a, *y = b;
    if (x->response != y->response)
        return x->response < y->response ? -1 : 1;
    return (x->state > y->state) - (x->state < y->state);
}

static bool too_large(GError **error)
{
    return fail(error, "a characteristic sample is limited to targets of %d states, and to %d steps",
                MOST_STATES, MOST_STEPS);
}

/* Sets each state's `last_split`. `splits` owns them. */
static bool build_splitting_tree(const Machine *machine, GPtrArray *splits, const Split **last_split,
                                 GError **error)
{
    g_autofree Member *members = g_new0(Member, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        members[state].state = state;
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(Block));
    g_array_append_vals(blocks, &(Block){0, machine->states}, 1);
    uint64_t steps = 0;
    for (uint32_t head = 0; head < blocks->len; head++) {
        Block block = g_array_index(blocks, Block, head);
        Sample *separator = NULL;
        /* In a partial machine, no answer may tell two states apart. */
        for (uint32_t i = block.first + 1; i < block.end && !separator; i++)
            separator = separate(machine, members[block.first].state, members[i].state);
        if (!separator)
            continue;
        Split *split = g_memdup2(&(Split){last_split[members[block.first].state], separator}, sizeof *split);
        g_ptr_array_add(splits, split);
        steps += (uint64_t)separator->steps * (block.end - block.first);
        if (steps > MOST_STEPS)
            return too_large(error);
        for (uint32_t i = block.first; i < block.end; i++) {
            members[i].response = response(machine, members[i].state, separator);
            last_split[members[i].state] = split;
        }
        qsort(members + block.first, block.end - block.first, sizeof *members, compare_members);
        for (uint32_t first = block.first, i = first + 1; i <= block.end; i++) {
            if (i == block.end || members[i].response != members[first].response) {
                g_array_append_vals(blocks, &(Block){first, i}, 1);
                first = i;
            }
        }
    }
    return true;
}

/* Adds `word` followed by each separator from `split` up. */
static void identify(const Machine *machine, GArray *word, const Split *split, GHashTable *seen,
                     Sample *sample)
{
    uint32_t length = word->len;
    /* Other kinds show a prefix's outputs in the longer sequences. */
    if ((machine->kind == KIND_DFA || !split) && word_set_add(seen, (uint32_t *)word->data, length))
        run_target(machine, word, sample);
    for (; split; split = split->parent) {
        g_array_append_vals(word, split->separator->input, split->separator->steps);
        if (word_set_add(seen, (uint32_t *)word->data, word->len))
            run_target(machine, word, sample);
        g_array_set_size(word, length);
    }
}

Sample *characteristic_sample(const Machine *target, GError **error)
{
    g_autoptr(Machine) machine = machine_minimise(target);
    if (machine->states > MOST_STATES) {
        too_large(error);
        return NULL;
    }
    g_autoptr(GPtrArray) splits = g_ptr_array_new_with_free_func(split_free);
    g_autofree const Split **last_split = g_new0(const Split *, machine->states);
    if (!build_splitting_tree(machine, splits, last_split, error))
        return NULL;

    g_autoptr(Sample) sample = sample_new(machine->kind, machine->inputs, machine->outputs);
    g_autoptr(GHashTable) seen = word_set_new();
    g_autoptr(GArray) word = word_new();
    g_autofree uint32_t *tree = access_tree(machine);
    identify(machine, word, last_split[machine->initial], seen, sample);
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        if (machine->next[transition] == NONE)
            continue;
        transition_word(machine, tree, transition, word);
        identify(machine, word, last_split[machine->next[transition]], seen, sample);
        if (sample->steps > MOST_STEPS) {
            too_large(error);
            return NULL;
        }
    }
    return g_steal_pointer(&sample);
}
