#include "learn/evolve/beam/core.h"

#include "learn/evolve/constants.h"

#include <string.h>

Core *core_new(const Endings *endings)
{
    /* States that are merged away keep their place until the end. */
    uint32_t room = 4 * LARGEST_CORE;
    Core *core = g_new(Core, 1);
    *core = (Core){
        .endings = endings,
        .room = room,
        .states = g_new(CoreState, room),
        .next = g_new(uint32_t, (size_t)room * endings->inputs),
        .members = g_new(CoreMember, endings->prefixes->nodes),
        .spare_states = g_new(CoreState, room),
        .spare_next = g_new(uint32_t, (size_t)room * endings->inputs),
        .order = g_new(uint32_t, room),
        .number = g_new(uint32_t, room),
    };
    return core;
}

void core_free(Core *core)
{
    g_free(core->states);
    g_free(core->next);
    g_free(core->members);
    g_free(core->spare_states);
    g_free(core->spare_next);
    g_free(core->order);
    g_free(core->number);
    g_free(core);
}

static uint32_t *row_of(const Core *core, uint32_t state)
{
    return &core->next[(size_t)state * core->endings->inputs];
}

static uint32_t add_state(Core *core)
{
    uint32_t state = core->size++, *row = row_of(core, state);
    core->states[state] = (CoreState){state, NONE, 0, NONE};
    for (uint32_t input = 0; input < core->endings->inputs; input++)
        row[input] = NONE;
    return state;
}

static uint32_t find(const Core *core, uint32_t state)
{
    while (core->states[state].same_as != state)
        state = core->states[state].same_as;
    return state;
}

/* Makes the target if there is none. NONE if there is no room for it. */
static uint32_t follow(Core *core, uint32_t state, uint32_t input)
{
    uint32_t *target = &row_of(core, state)[input];
    if (*target == NONE && core->size == core->room)
        return NONE;
    core->states[state].inner = true;
    return *target = *target == NONE ? add_state(core) : find(core, *target);
}

static uint32_t state_at(Core *core, uint32_t node)
{
    const PrefixTree *prefixes = core->endings->prefixes;
    if (!node)
        return 0;
    uint32_t before = state_at(core, prefixes->parent[node]);
    return before == NONE ? NONE : follow(core, before, prefixes->input[node]);
}

static void unite(Core *core, uint32_t state, uint32_t other)
{
    state = find(core, state);
    other = find(core, other);
    uint32_t kept = MIN(state, other), gone = MAX(state, other);
    if (kept == gone)
        return;
    core->states[gone].same_as = kept;
    core->states[kept].inner |= core->states[gone].inner;
    for (uint32_t input = 0; input < core->endings->inputs; input++) {
        uint32_t moved = row_of(core, gone)[input], *target = &row_of(core, find(core, kept))[input];
        if (*target == NONE)
            *target = moved;
        else if (moved != NONE)
            unite(core, *target, moved);
    }
}

static void enter(Core *core, uint32_t node, uint32_t state)
{
    CoreState *at = &core->states[state];
    core->members[core->member_count] = (CoreMember){node, state, at->latest};
    at->latest = core->member_count++;
    at->mass += core->endings->mass[node];
    at->shortest = MIN(at->shortest, node);
}

static void enter_children(Core *core, CoreMember member)
{
    const PrefixTree *prefixes = core->endings->prefixes;
    uint32_t end = prefixes->first_child[member.node + 1];
    for (uint32_t child = prefixes->first_child[member.node]; child < end; child++) {
        uint32_t target = follow(core, member.state, prefixes->input[child]);
        if (target != NONE)
            enter(core, child, target);
    }
}

/* Breadth first, opening each leaf once it is busy. */
static void run_words(Core *core, uint32_t busy)
{
    enter(core, 0, 0);
    for (uint32_t i = 0; i < core->member_count; i++) {
        CoreState *at = &core->states[core->members[i].state];
        if (at->inner) {
            enter_children(core, core->members[i]);
        } else if (at->mass >= busy && core->size < LARGEST_CORE * 3 / 4) {
            at->inner = true;
            for (uint32_t waiting = i; waiting != NONE; waiting = core->members[waiting].earlier)
                enter_children(core, core->members[waiting]);
        }
    }
}

static void renumber(Core *core)
{
    uint32_t inputs = core->endings->inputs, *order = core->order, *number = core->number, count = 1;
    for (uint32_t state = 0; state < core->size; state++)
        number[state] = NONE;
    order[0] = number[0] = core->inner = 0;
    for (uint32_t i = 0; i < count; i++) {
        core->inner += core->states[order[i]].inner;
        for (uint32_t input = 0, *row = row_of(core, order[i]); input < inputs; input++)
            if (row[input] != NONE && number[row[input] = find(core, row[input])] == NONE)
                number[order[count++] = row[input]] = 0;
    }
    for (uint32_t i = 0, inner = 0, leaf = core->inner; i < count; i++)
        number[order[i]] = core->states[order[i]].inner ? inner++ : leaf++;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = number[order[i]], *row = row_of(core, order[i]);
        core->spare_states[state] = core->states[order[i]];
        for (uint32_t input = 0; input < inputs; input++)
            core->spare_next[(size_t)state * inputs + input] = row[input] == NONE ? NONE : number[row[input]];
    }
    memcpy(core->states, core->spare_states, count * sizeof *core->states);
    memcpy(core->next, core->spare_next, (size_t)count * inputs * sizeof *core->next);
    core->size = count;
}

bool core_build(Core *core, const NodePair *merges, uint32_t count, uint32_t busy)
{
    core->size = core->member_count = 0;
    add_state(core);
    for (const NodePair *merge = merges; merge < merges + count; merge++) {
        uint32_t state = state_at(core, merge->node), other = state_at(core, merge->other);
        if (state == NONE || other == NONE)
            return false;
        unite(core, state, other);
    }
    run_words(core, busy);
    if (core->size == core->room)
        return false;
    renumber(core);
    return core->size <= LARGEST_CORE;
}

Machine *core_machine(const Core *core)
{
    const PrefixTree *prefixes = core->endings->prefixes;
    Machine *machine = machine_new(KIND_DFA, MAX(core->inner, 1), prefixes->inputs, prefixes->outputs);
    for (size_t transition = 0; transition < (size_t)core->inner * core->endings->inputs; transition++)
        if (core->next[transition] < core->inner)
            machine->next[transition] = core->next[transition];
    return machine;
}
