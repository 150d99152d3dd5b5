#include "learn/evolve/gibbs/quotient.h"

static inline uint32_t fresh_node(Quotient *quotient)
{
    return quotient->spare_count ? quotient->spare[--quotient->spare_count] : quotient->node_end++;
}

/* Puts `step` on the edge that its parent's node has for it. If there is none yet, the edge will lead to
 * `node`, or for NO_NODE to a fresh one. */
static inline void link_step(Quotient *quotient, uint32_t step, uint32_t node)
{
    const SampleTree *tree = quotient->tree;
    const TreeStep *at = &tree->steps[step];
    uint32_t edge = edge_index_obtain(&quotient->index, quotient->place[at->parent].node, at->input);
    uint32_t later = quotient->first_step[edge];
    if (later) {
        node = quotient->target[edge];
        quotient->place[later].earlier = step;
    } else {
        if (node == NO_NODE)
            node = fresh_node(quotient);
        quotient->target[edge] = node;
        quotient->merges += quotient->entries[node]++ > 0;
    }
    quotient->first_step[edge] = step;
    quotient->place[step] = (Place){node, edge, 0, later};
    if (at->label != NONE)
        tally_add(&quotient->tally, tree->mealy ? edge : node, at->label, &tree->votes[step]);
}

/* A node that loses its last entry is retired, not reused, so that the move can still be restored. */
static inline void unlink_step(Quotient *quotient, uint32_t step)
{
    const SampleTree *tree = quotient->tree;
    Place place = quotient->place[step];
    quotient->place[step].node = NO_NODE;
    if (tree->steps[step].label != NONE)
        tally_remove(&quotient->tally, tree->mealy ? place.edge : place.node, tree->steps[step].label,
                     &tree->votes[step]);
    quotient->place[place.later].earlier = place.earlier;
    *(place.earlier ? &quotient->place[place.earlier].later : &quotient->first_step[place.edge]) =
        place.later;
    if (place.earlier | place.later)
        return;
    quotient->target[place.edge] = NO_NODE;
    edge_index_release(&quotient->index, place.edge);
    if (--quotient->entries[place.node])
        quotient->merges--;
    else
        quotient->retired[quotient->retired_count++] = place.node;
}

Quotient *quotient_new(const SampleTree *tree)
{
    Quotient *quotient = g_new0(Quotient, 1);
    /* A move holds the nodes of the old place, the branch and the graft. Most are never touched. */
    size_t nodes = (size_t)3 * tree->size + 1;
    quotient->tree = tree;
    quotient->node_capacity = nodes;
    edge_index_init(&quotient->index, nodes, tree->inputs, tree->size);
    tally_init(&quotient->tally, tree->model, tree->mealy ? quotient->index.capacity : nodes, tree->size);
    quotient->place = g_new0(Place, tree->size);
    quotient->target = g_new0(uint32_t, quotient->index.capacity);
    quotient->first_step = g_new0(uint32_t, quotient->index.capacity);
    quotient->entries = g_new0(uint32_t, nodes);
    quotient->tops = g_new(uint32_t, tree->size);
    quotient->former = g_new(uint32_t, tree->size);
    quotient->retired = g_new(uint32_t, nodes);
    quotient->spare = g_new(uint32_t, nodes);
    quotient->place[0].node = ROOT_NODE;
    quotient->entries[ROOT_NODE] = 1;
    if (tree->steps[0].label != NONE)
        tally_add(&quotient->tally, ROOT_NODE, tree->steps[0].label, &tree->votes[0]);
    return quotient;
}

void quotient_free(Quotient *quotient)
{
    if (!quotient)
        return;
    edge_index_clear(&quotient->index);
    tally_clear(&quotient->tally);
    g_free(quotient->place);
    g_free(quotient->target);
    g_free(quotient->first_step);
    g_free(quotient->entries);
    g_free(quotient->tops);
    g_free(quotient->former);
    g_free(quotient->retired);
    g_free(quotient->spare);
    g_free(quotient);
}

bool quotient_load(Quotient *quotient, const Machine *guide)
{
    const SampleTree *tree = quotient->tree;
    for (uint32_t step = 1; step < tree->size && quotient->place[step].node != NO_NODE; step++)
        unlink_step(quotient, step);
    quotient->retired_count = quotient->spare_count = 0;
    quotient->node_end = ROOT_NODE + 1;
    quotient->tally.contradicted = false;
    quotient->links += 2 * (uint64_t)tree->size;

    g_autofree uint32_t *states = guide ? sample_tree_run(tree, guide) : NULL;
    g_autofree uint32_t *node_of = guide ? g_new0(uint32_t, guide->states) : NULL;
    if (guide)
        node_of[guide->initial] = ROOT_NODE;
    for (uint32_t step = 1; step < tree->size; step++) {
        bool guided = guide && states[step] != NONE;
        link_step(quotient, step, guided ? node_of[states[step]] : NO_NODE);
        if (guided)
            node_of[states[step]] = quotient->place[step].node;
    }
    tally_settle(&quotient->tally);
    return !quotient->tally.contradicted;
}

Machine *quotient_machine(const Quotient *quotient)
{
    const SampleTree *tree = quotient->tree;
    const PrefixTree *prefixes = tree->prefixes;
    g_autofree uint32_t *state_of = g_new(uint32_t, quotient->node_end);
    uint32_t states = 0;
    for (uint32_t node = ROOT_NODE; node < quotient->node_end; node++)
        state_of[node] = quotient->entries[node] ? states++ : NONE;

    Machine *machine = machine_new(prefixes->kind, states, prefixes->inputs, prefixes->outputs);
    for (uint32_t step = 0; step < tree->size; step++) {
        const Place *place = &quotient->place[step];
        size_t slot = 0;
        if (step) {
            const TreeStep *at = &tree->steps[step];
            size_t transition =
                machine_transition(machine, state_of[quotient->place[at->parent].node], at->input);
            machine->next[transition] = state_of[place->node];
            slot = machine_slot(machine, transition);
        }
        uint32_t label = tally_label(&quotient->tally, tree->mealy ? place->edge : place->node);
        if (label != NONE)
            machine->output[slot] = prefixes->labels[label].output;
    }
    return machine;
}

static bool is_branch_already(const Quotient *quotient)
{
    for (uint32_t i = 0; i < quotient->top_count; i++)
        for (uint32_t step = quotient->tops[i], end = quotient->tree->steps[step].end; step < end; step++)
            if (quotient->entries[quotient->place[step].node] > 1)
                return false;
    return true;
}

static void detach(Quotient *quotient)
{
    const TreeStep *steps = quotient->tree->steps;
    bool remember = !quotient->moved;
    quotient->moved = true;
    for (uint32_t i = 0; i < quotient->top_count; i++) {
        for (uint32_t step = quotient->tops[i], end = steps[step].end; step < end;) {
            if (quotient->place[step].node == NO_NODE) {
                step = steps[step].end;
                continue;
            }
            if (remember)
                quotient->former[step] = quotient->place[step].node;
            unlink_step(quotient, step++);
            quotient->links++;
        }
    }
}

/* The first link makes the edge, so a sequence that comes round to it again finds it. */
static void attach(Quotient *quotient, uint32_t node, bool as_before)
{
    for (uint32_t i = 0; i < quotient->top_count; i++) {
        uint32_t top = quotient->tops[i], end = quotient->tree->steps[top].end;
        for (uint32_t step = top; step < end; step++)
            link_step(quotient, step, as_before ? quotient->former[step] : step == top ? node : NO_NODE);
        quotient->links += end - top;
    }
    tally_settle(&quotient->tally);
}

void quotient_cut(Quotient *quotient, uint32_t edge)
{
    quotient->moved = false;
    quotient->top_count = 0;
    for (uint32_t step = quotient->first_step[edge]; step; step = quotient->place[step].later)
        quotient->tops[quotient->top_count++] = step;
    if (is_branch_already(quotient))
        return;
    detach(quotient);
    /* A later use of the edge by the same sequence has lost its parent too. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < quotient->top_count; i++)
        if (quotient->place[quotient->tree->steps[quotient->tops[i]].parent].node != NO_NODE)
            quotient->tops[kept++] = quotient->tops[i];
    quotient->top_count = kept;
    attach(quotient, NO_NODE, false);
}

bool quotient_graft(Quotient *quotient, uint32_t node)
{
    detach(quotient);
    attach(quotient, node, false);
    return !quotient->tally.contradicted;
}

void quotient_keep(Quotient *quotient)
{
    for (uint32_t i = 0; i < quotient->retired_count; i++)
        if (!quotient->entries[quotient->retired[i]])
            quotient->spare[quotient->spare_count++] = quotient->retired[i];
    quotient->retired_count = 0;
}

void quotient_restore(Quotient *quotient)
{
    if (!quotient->moved)
        return;
    detach(quotient);
    quotient->tally.contradicted = false;
    attach(quotient, NO_NODE, true);
    quotient_keep(quotient);
}
