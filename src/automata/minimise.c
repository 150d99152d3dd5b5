#include "automata/minimise.h"

/* Hopcroft's idea as Valmari and Lehtinen adapted it to partial machines: blocks of states and bundles of
 * transitions split each other, and only the smaller half of a split is used again. */

typedef struct {
    uint32_t first, marked_end, end;
} Part;

typedef struct {
    uint32_t part, position;
} Place;

typedef struct {
    uint32_t *elements; /* each part is a range, its marked elements first */
    Place *places;      /* by element */
    Part *parts;
    uint32_t *touched;
    uint32_t count, touched_count;
} Partition;

/* Takes over `elements`, which start as one part. */
static Partition partition_new(uint32_t *elements, uint32_t size, size_t universe)
{
    Partition partition = {.elements = elements,
                           .places = g_new(Place, universe + 1),
                           .parts = g_new(Part, size + 1),
                           .touched = g_new(uint32_t, size + 1),
                           .count = size > 0};
    partition.parts[0] = (Part){0, 0, size};
    for (uint32_t position = 0; position < size; position++)
        partition.places[elements[position]] = (Place){0, position};
    return partition;
}

static void partition_clear(Partition *partition)
{
    g_free(partition->elements);
    g_free(partition->places);
    g_free(partition->parts);
    g_free(partition->touched);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)

static inline void mark(Partition *partition, uint32_t element)
{
    Place *place = &partition->places[element];
    Part *part = &partition->parts[place->part];
    if (part->end - part->first == 1)
        return;
    if (part->marked_end == part->first)
        partition->touched[partition->touched_count++] = place->part;
    uint32_t displaced = partition->elements[part->marked_end];
    partition->elements[place->position] = displaced;
    partition->places[displaced].position = place->position;
    partition->elements[part->marked_end] = element;
    place->position = part->marked_end++;
}

static void split_marked(Partition *partition)
{
    while (partition->touched_count) {
        Part *part = &partition->parts[partition->touched[--partition->touched_count]];
        Part marked = {part->first, part->first, part->marked_end};
        Part rest = {part->marked_end, part->marked_end, part->end};
        bool few_marked = marked.end - marked.first <= rest.end - rest.first;
        Part smaller = few_marked ? marked : rest;
        *part = few_marked ? rest : marked;
        if (smaller.first == smaller.end)
            continue;
        for (uint32_t position = smaller.first; position < smaller.end; position++)
            partition->places[partition->elements[position]].part = partition->count;
        partition->parts[partition->count++] = smaller;
    }
}

/* The elements with each key: those of key k are members[start[k]] to members[start[k + 1] - 1]. */
typedef struct {
    uint32_t *start, *members;
} Index;

/* Elements whose key is NONE are left out. */
static Index index_by_key(const uint32_t *key, size_t count, uint32_t keys)
{
    Index index = {g_new0(uint32_t, (size_t)keys + 2), g_new(uint32_t, count + 1)};
    for (size_t element = 0; element < count; element++)
        if (key[element] != NONE)
            index.start[key[element] + 2]++;
    for (uint32_t k = 0; k < keys; k++)
        index.start[k + 2] += index.start[k + 1];
    for (size_t element = 0; element < count; element++)
        if (key[element] != NONE)
            index.members[index.start[key[element] + 1]++] = (uint32_t)element;
    return index;
}

static void index_clear(Index *index)
{
    g_free(index->start);
    g_free(index->members);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, index_clear)

static inline void mark_members(Partition *partition, const Index *index, uint32_t key)
{
    for (uint32_t i = index->start[key]; i < index->start[key + 1]; i++)
        mark(partition, index->members[i]);
}

static void split_by_output(Partition *slots, const Machine *machine)
{
    g_auto(Index) index = index_by_key(machine->output, machine_slots(machine), machine->outputs->size);
    for (uint32_t output = 0; output < machine->outputs->size; output++) {
        mark_members(slots, &index, output);
        split_marked(slots);
    }
}

static Partition all_states(const Machine *machine)
{
    uint32_t *states = g_new(uint32_t, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        states[state] = state;
    return partition_new(states, machine->states, machine->states);
}

static Partition transitions_by_input(const Machine *machine)
{
    uint32_t *defined = g_new(uint32_t, machine_transitions(machine) + 1), count = 0;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++)
        if (machine->next[transition] != NONE)
            defined[count++] = (uint32_t)transition;
    Partition bundles = partition_new(defined, count, machine_transitions(machine));
    for (uint32_t input = 1; input < machine->inputs->size; input++) {
        for (uint32_t state = 0; state < machine->states; state++)
            if (machine->next[machine_transition(machine, state, input)] != NONE)
                mark(&bundles, (uint32_t)machine_transition(machine, state, input));
        split_marked(&bundles);
    }
    return bundles;
}

uint32_t *machine_classes(const Machine *machine, uint32_t *classes)
{
    g_auto(Partition) blocks = all_states(machine);
    g_auto(Partition) bundles = transitions_by_input(machine);
    g_auto(Index) incoming = index_by_key(machine->next, machine_transitions(machine), machine->states);
    split_by_output(machine->kind == KIND_MEALY ? &bundles : &blocks, machine);

    uint32_t block = 1;
    for (uint32_t bundle = 0; bundle < bundles.count && blocks.count < machine->states; bundle++) {
        for (uint32_t i = bundles.parts[bundle].first; i < bundles.parts[bundle].end; i++)
            mark(&blocks, bundles.elements[i] / machine->inputs->size);
        split_marked(&blocks);
        for (; block < blocks.count; block++) {
            for (uint32_t i = blocks.parts[block].first; i < blocks.parts[block].end; i++)
                mark_members(&bundles, &incoming, blocks.elements[i]);
            split_marked(&bundles);
        }
    }
    uint32_t *group = g_new(uint32_t, machine->states);
    for (uint32_t state = 0; state < machine->states; state++)
        group[state] = blocks.places[state].part;
    *classes = blocks.count;
    return group;
}

Machine *machine_minimise(const Machine *machine)
{
    g_autoptr(Machine) reachable = machine_reachable(machine);
    uint32_t classes;
    g_autofree uint32_t *group = machine_classes(reachable, &classes);
    return classes == reachable->states ? g_steal_pointer(&reachable) : machine_quotient(reachable, group);
}
