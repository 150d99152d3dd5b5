#include "automata/run_target.h"

#include "base/random.h"

GArray *word_new(void)
{
    return g_array_sized_new(false, false, sizeof(uint32_t), 32);
}

void run_target(const Machine *target, const GArray *word, Sample *sample)
{
    uint32_t state = target->initial, sequence = sample->sequences;
    bool every_output = target->kind != KIND_DFA;
    sample_add_sequence(sample, every_output ? machine_initial_output(target) : NONE, 0);
    /* A local copy stays in registers while the sample is written. */
    const Machine machine = *target;
    const size_t inputs = machine.inputs->size;
    uint32_t step = sample_add_steps(sample, word->len), *input = sample->input, *output = sample->output;
    for (const uint32_t *symbol = (uint32_t *)word->data, *end = symbol + word->len; symbol < end;
         symbol++, step++) {
        size_t transition = state * inputs + *symbol;
        if (machine.next[transition] == NONE)
            break;
        input[step] = *symbol;
        output[step] = every_output ? machine_step_output(&machine, transition) : NONE;
        state = machine.next[transition];
    }
    sample->start[sequence + 1] = sample->steps = step;
    if (!every_output)
        *sample_output_at(sample, sequence, sample_length(sample, sequence)) = target->output[state];
}

GHashTable *word_set_new(void)
{
    return g_hash_table_new(NULL, NULL);
}

uint64_t word_hash(const uint32_t *word, uint32_t length)
{
    uint64_t hash = length;
    for (uint32_t position = 0; position < length; position++)
        hash += random_next(&(Random){(uint64_t)position << 32 | word[position]});
    return hash;
}

bool word_set_add(GHashTable *set, const uint32_t *word, uint32_t length)
{
    /* A word stands in the set as its hash, which needs no allocation. */
    G_STATIC_ASSERT(sizeof(void *) == sizeof(uint64_t));
    return g_hash_table_add(set, GSIZE_TO_POINTER(word_hash(word, length)));
}

/* Returns the state reached last. */
static uint32_t fill_access_tree(const Machine *machine, uint32_t *tree)
{
    g_autofree uint32_t *queue = g_new(uint32_t, machine->states);
    uint32_t count = 0;
    queue[count++] = machine->initial;
    for (uint32_t head = 0; head < count; head++) {
        for (uint32_t input = 0; input < machine->inputs->size; input++) {
            size_t transition = machine_transition(machine, queue[head], input);
            uint32_t next = machine->next[transition];
            if (next != NONE && next != machine->initial && tree[next] == NONE) {
                tree[next] = (uint32_t)transition;
                queue[count++] = next;
            }
        }
    }
    return queue[count - 1];
}

uint32_t *access_tree(const Machine *machine)
{
    uint32_t *tree = new_nones(machine->states);
    fill_access_tree(machine, tree);
    return tree;
}

static uint32_t access_length(const Machine *machine, const uint32_t *tree, uint32_t state)
{
    uint32_t length = 0;
    for (; tree[state] != NONE; state = tree[state] / machine->inputs->size)
        length++;
    return length;
}

void access_word(const Machine *machine, const uint32_t *tree, uint32_t state, GArray *word)
{
    g_array_set_size(word, access_length(machine, tree, state));
    for (uint32_t position = word->len; position; state = tree[state] / machine->inputs->size)
        g_array_index(word, uint32_t, --position) = tree[state] % machine->inputs->size;
}

void transition_word(const Machine *machine, const uint32_t *tree, size_t transition, GArray *word)
{
    uint32_t input = (uint32_t)(transition % machine->inputs->size);
    access_word(machine, tree, (uint32_t)(transition / machine->inputs->size), word);
    g_array_append_val(word, input);
}

uint32_t machine_depth(const Machine *machine)
{
    g_autofree uint32_t *tree = new_nones(machine->states);
    return access_length(machine, tree, fill_access_tree(machine, tree));
}
