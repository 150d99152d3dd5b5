#include "learn/evolve/gibbs/remerge.h"

#include "learn/evolve/constants.h"
#include "learn/evolve/gibbs/blockers.h"
#include "learn/evolve/gibbs/outline.h"

#include <string.h>

struct Remerger {
    Quotient *quotient;
    Scan *scan;
    const BitTables *tables;
    uint64_t *node_traffic, *edge_traffic; /* the labels that lie ahead of their steps, at the last census */
    bool *is_state;                        /* by node: whether branches may be grafted on it */
    uint32_t *states, state_count;
    Outline *outlines;   /* by state, as of when it became one */
    uint32_t *shortlist; /* of the states that a branch is compared with */
    Ranked *queue;

    Bits merge_cost;
    Random *random;
    Meter *meter;
};

Remerger *remerger_new(const SampleTree *tree)
{
    Remerger *remerger = g_new0(Remerger, 1);
    Quotient *quotient = remerger->quotient = quotient_new(tree);
    remerger->scan = scan_new(quotient);
    remerger->tables = &tree->model->tables;
    remerger->node_traffic = g_new(uint64_t, quotient->node_capacity);
    remerger->edge_traffic = g_new(uint64_t, quotient->index.capacity);
    remerger->is_state = g_new0(bool, quotient->node_capacity);
    remerger->states = g_new(uint32_t, quotient->node_capacity);
    remerger->outlines = g_new(Outline, quotient->node_capacity);
    remerger->shortlist = g_new(uint32_t, quotient->node_capacity);
    remerger->queue = g_new(Ranked, tree->size);
    return remerger;
}

void remerger_free(Remerger *remerger)
{
    if (!remerger)
        return;
    quotient_free(remerger->quotient);
    scan_free(remerger->scan);
    g_free(remerger->node_traffic);
    g_free(remerger->edge_traffic);
    g_free(remerger->is_state);
    g_free(remerger->states);
    g_free(remerger->outlines);
    g_free(remerger->shortlist);
    g_free(remerger->queue);
    g_free(remerger);
}

static void clear_states(Remerger *remerger)
{
    while (remerger->state_count)
        remerger->is_state[remerger->states[--remerger->state_count]] = false;
}

static void add_state(Remerger *remerger, uint32_t node)
{
    remerger->is_state[node] = true;
    remerger->outlines[remerger->state_count] = outline_of(remerger->quotient, node, &remerger->meter->work);
    remerger->states[remerger->state_count++] = node;
}

static Bits current_cost(const Remerger *remerger)
{
    return quotient_cost(remerger->quotient, remerger->merge_cost);
}

/* An edge that has been cut, and where it might lead. Gains are over leaving it a branch. */
typedef struct {
    Bits branch_cost, gain_before;
    Ranked *grafts; /* with their evidence */
    uint32_t graft_count;
} Choice;

static Choice forget(Remerger *remerger, uint32_t edge, uint32_t state_count, uint32_t most_clashes)
{
    Quotient *quotient = remerger->quotient;
    Bits before = current_cost(remerger);
    uint32_t target = quotient->target[edge];
    quotient_cut(quotient, edge);
    Choice choice = {current_cost(remerger), current_cost(remerger) - before};
    if (!state_count)
        return choice;
    Outline outline = outline_of(quotient, quotient->target[edge], &remerger->meter->work);
    uint32_t listed = 0;
    for (uint32_t i = 0; i < state_count; i++) {
        remerger->shortlist[listed] = remerger->states[i];
        listed += !outline_clashes(outline, remerger->outlines[i]);
    }
    remerger->meter->work += state_count / 4;
    choice.grafts = scan_branch(remerger->scan, remerger->shortlist, listed, target, most_clashes,
                                &choice.graft_count, remerger->meter);
    return choice;
}

static bool admit(Remerger *remerger, uint32_t merges)
{
    remerger->meter->work +=
        remerger->quotient->links * WORK_PER_LINK * (1 + remerger->quotient->tree->model->noisy);
    remerger->quotient->links = 0;
    return meter_spend(remerger->meter, merges);
}

/* Of a choice that saves so much less than the best. A chain that can evict gets by with less chance. */
static uint64_t weight(const Remerger *remerger, Bits shortfall)
{
    bool evicts = !remerger->quotient->tree->model->noisy;
    return chance_of_bits(remerger->tables, evicts ? shortfall * GREED_PERCENT / 100 : shortfall);
}

/* One step of a Gibbs sampler: the edge stays, becomes a branch, or leads to a state, the more likely the
 * more that saves. If `blockers` is given, it may draw a graft that clashes. The edge then stays, and the
 * merges that are in the way are listed. */
static void resample_edge(Remerger *remerger, uint32_t edge, uint32_t state_count, Blockers *blockers)
{
    Quotient *quotient = remerger->quotient;
    Choice choice = forget(remerger, edge, state_count, blockers ? MOST_CLASHES : 0);
    Bits best = MAX(choice.gain_before, 0);
    for (uint32_t i = 0; i < choice.graft_count; i++) {
        choice.grafts[i].key -= remerger->merge_cost + (Bits)choice.grafts[i].detail * CLASH_BITS * BIT;
        best = MAX(best, choice.grafts[i].key);
    }
    uint64_t stay = quotient->moved ? weight(remerger, best - choice.gain_before) : 0;
    uint64_t branch = weight(remerger, best), total = stay + branch;
    for (uint32_t i = 0; i < choice.graft_count; i++)
        total += choice.grafts[i].detail = weight(remerger, best - choice.grafts[i].key);

    uint64_t drawn = random_below64(remerger->random, total);
    bool keep = drawn >= stay;
    if (choice.graft_count && drawn >= stay + branch) {
        const Ranked *graft = choice.grafts;
        for (drawn -= stay + branch; drawn >= graft->detail; graft++)
            drawn -= graft->detail;
        keep = quotient_graft(quotient, graft->item);
        if (!keep && blockers)
            blockers_find(blockers, quotient, remerger->random, &remerger->meter->work);
        /* Under noise the scan only estimates, so a graft that disappoints has to be lucky twice. */
        Bits shortfall = MIN(graft->key, choice.gain_before) - (choice.branch_cost - current_cost(remerger));
        if (keep && shortfall > 0)
            keep = random_below64(remerger->random, CERTAINTY) < weight(remerger, shortfall);
    }
    (keep ? quotient_keep : quotient_restore)(quotient);
}

/* A wrong merge can keep a far better one out, and seldom leaves by itself. So it is evicted, and chooses
 * again after the edge that it blocked. */
static void visit_edge(Remerger *remerger, uint32_t edge, uint32_t state_count)
{
    Quotient *quotient = remerger->quotient;
    uint32_t step = quotient->first_step[edge];
    Blockers blockers = {0};
    resample_edge(remerger, edge, state_count, &blockers);
    if (!blockers.count)
        return;
    for (uint32_t i = 0; i < blockers.count; i++) {
        quotient_cut(quotient, quotient->place[blockers.steps[i]].edge);
        quotient_keep(quotient);
    }
    resample_edge(remerger, quotient->place[step].edge, state_count, NULL);
    for (uint32_t i = 0; i < blockers.count; i++)
        resample_edge(remerger, quotient->place[blockers.steps[i]].edge, state_count, NULL);
}

static void take_census(Remerger *remerger)
{
    const Quotient *quotient = remerger->quotient;
    const SampleTree *tree = quotient->tree;
    memset(remerger->node_traffic, 0, quotient->node_end * sizeof *remerger->node_traffic);
    for (uint32_t step = 1; step < tree->size; step++)
        remerger->edge_traffic[quotient->place[step].edge] = 0;
    for (uint32_t step = 0; step < tree->size; step++) {
        remerger->node_traffic[quotient->place[step].node] += tree->mass[step];
        remerger->edge_traffic[quotient->place[step].edge] += tree->mass[step];
    }
    remerger->meter->work += 2 * (uint64_t)tree->size;
}

/* Makes the busiest nodes the states. Were every node a candidate, some would fit any branch by chance. */
static void choose_states(Remerger *remerger, uint32_t wanted)
{
    const Quotient *quotient = remerger->quotient;
    size_t count = 0;
    for (uint32_t node = ROOT_NODE; node < quotient->node_end; node++) {
        if (quotient->entries[node])
            remerger->queue[count++] = (Ranked){(int64_t)remerger->node_traffic[node], node};
    }
    remerger->meter->work += 4 * count;
    count = ranking_select(remerger->queue, count, wanted);
    clear_states(remerger);
    for (size_t i = 0; i < count; i++)
        add_state(remerger, remerger->queue[i].item);
}

/* The edge whose first step this is, by source and input, which outlive its number. */
static Ranked describe_edge(const Remerger *remerger, uint32_t step)
{
    const Quotient *quotient = remerger->quotient;
    const TreeStep *at = &quotient->tree->steps[step];
    return (Ranked){(int64_t)remerger->edge_traffic[quotient->place[step].edge],
                    quotient->place[at->parent].node, at->input};
}

/* Resamples the edges of the states, and the merges that were made elsewhere, in random order. */
static bool sweep(Remerger *remerger, uint32_t states)
{
    const Quotient *quotient = remerger->quotient;
    take_census(remerger);
    choose_states(remerger, states);
    uint64_t light = MIN((uint64_t)LIGHT_SHARES * quotient->tree->mass[0] / MAX(states, 1), BUSY_TRAFFIC);
    uint32_t count = 0;
    for (uint32_t step = 1; step < quotient->tree->size; step++) {
        if (quotient->place[step].earlier)
            continue;
        Ranked edge = describe_edge(remerger, step);
        if (!remerger->is_state[edge.item] && quotient->entries[quotient->place[step].node] == 1)
            continue;
        /* A busy edge is dear to move and seldom wrong, so it gets a turn less often. */
        if (random_below64(remerger->random, edge.key) > light)
            continue;
        uint32_t position = random_below(remerger->random, count + 1);
        remerger->queue[count++] = remerger->queue[position];
        remerger->queue[position] = edge;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Ranked *entry = &remerger->queue[i];
        uint32_t edge = edge_index_find(&quotient->index, entry->item, entry->detail);
        uint32_t state_count = remerger->is_state[entry->item] ? remerger->state_count : 0;
        if (quotient->target[edge] == NO_NODE)
            continue;
        if (!admit(remerger, state_count))
            return false;
        visit_edge(remerger, edge, state_count);
    }
    return admit(remerger, 0);
}

static bool sample_merges(Remerger *remerger, const RemergePlan *plan)
{
    const SampleTree *tree = remerger->quotient->tree;
    Bits caught_on = tree->raw_cost / 100 * CAUGHT_ON_PERCENT, lowest = current_cost(remerger), flicker = 0;
    uint32_t states = plan->states * (100 + SPARE_STATES_PERCENT) / 100 + 2, patience = plan->patience;
    for (uint32_t idle = 0; idle < patience; idle++) {
        if (!sweep(remerger, states))
            return false;
        if (current_cost(remerger) < lowest - flicker) {
            lowest = current_cost(remerger);
            idle = 0;
        }
        if (lowest >= caught_on)
            continue;
        /* Once the right merges catch on, the rest follow in a few sweeps. */
        patience = MIN(patience, LONGEST_REPAIR);
        flicker = lowest / FLICKER_SHARE;
        /* So near the goal, it must not be cut short. Under noise the goal may still be far. */
        if (!tree->model->noisy)
            remerger->meter->most_work = 0;
    }
    return true;
}

/* Sweeps at a falling price, without spare states. That settles the quiet edges while they can still make way
 * for each other, which they cannot in the greedy end. */
static bool settle(Remerger *remerger, const RemergePlan *plan)
{
    Bits usual = remerger->merge_cost;
    bool going = true;
    for (uint32_t i = 0; going && i < MIN(plan->patience, SETTLING_SWEEPS); i++) {
        remerger->merge_cost -= BIT;
        going = sweep(remerger, plan->states);
    }
    remerger->merge_cost = usual;
    return going;
}

/* Leads the edge to the state with most evidence, or else makes a state of where it leads now. */
static void decide_edge(Remerger *remerger, uint32_t source, uint32_t edge)
{
    Quotient *quotient = remerger->quotient;
    uint32_t target = quotient->target[edge];
    Choice choice = forget(remerger, edge, remerger->state_count, 0);
    Bits needed = choice.gain_before - remerger->merge_cost, best_score = INT64_MIN;
    uint32_t best = NO_NODE;
    for (uint32_t i = 0; i < choice.graft_count; i++) {
        const Ranked *graft = &choice.grafts[i];
        /* Designed machines loop often, and have a few states that much leads to. */
        Bits score = graft->key + bits_of(remerger->tables, quotient->entries[graft->item]) +
                     (graft->item == source ? 2 * BIT : 0) + random_below(remerger->random, 2 * BIT);
        if (graft->key >= needed && score > best_score) {
            best_score = score;
            best = graft->item;
        }
    }
    if (best != NO_NODE && quotient_graft(quotient, best) &&
        choice.branch_cost - current_cost(remerger) + remerger->merge_cost >= needed) {
        quotient_keep(quotient);
    } else {
        quotient_restore(quotient);
        add_state(remerger, target);
    }
}

static void drop_lost_states(Remerger *remerger)
{
    uint32_t count = remerger->state_count;
    remerger->state_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = remerger->states[i];
        remerger->is_state[node] = remerger->quotient->entries[node];
        remerger->states[remerger->state_count] = node;
        remerger->outlines[remerger->state_count] = remerger->outlines[i];
        remerger->state_count += remerger->is_state[node];
    }
}

/* The edges from a state to another node that are at least half as busy as any such, the busiest first. */
static uint32_t list_open_edges(Remerger *remerger)
{
    const Quotient *quotient = remerger->quotient;
    take_census(remerger);
    uint32_t count = 0;
    for (uint32_t step = 1; step < quotient->tree->size; step++) {
        if (quotient->place[step].earlier || remerger->is_state[quotient->place[step].node])
            continue;
        Ranked edge = describe_edge(remerger, step);
        if (remerger->is_state[edge.item])
            remerger->queue[count++] = edge;
    }
    ranking_sort(remerger->queue, count);
    while (count && remerger->queue[count - 1].key < remerger->queue[0].key / 2)
        count--;
    return count;
}

/* Blue-fringe merging, with the nodes where sequences meet as the first states. */
static bool merge_the_rest(Remerger *remerger, uint32_t most_states)
{
    const Quotient *quotient = remerger->quotient;
    clear_states(remerger);
    for (uint32_t node = ROOT_NODE; node < quotient->node_end; node++)
        if (node == ROOT_NODE || quotient->entries[node] > 1)
            add_state(remerger, node);
    for (uint32_t count; (count = list_open_edges(remerger));) {
        for (uint32_t i = 0; i < count; i++) {
            const Ranked *entry = &remerger->queue[i];
            uint32_t edge = edge_index_find(&quotient->index, entry->item, entry->detail);
            uint32_t target = quotient->target[edge];
            if (!remerger->is_state[entry->item] || target == NO_NODE || remerger->is_state[target])
                continue;
            if (!admit(remerger, remerger->state_count))
                return false;
            decide_edge(remerger, entry->item, edge);
            drop_lost_states(remerger);
            if (remerger->state_count > most_states)
                return false;
        }
    }
    return true;
}

Machine *remerge(Remerger *remerger, const Machine *guide, const RemergePlan *plan, Random *random,
                 Meter *meter)
{
    const SampleTree *tree = remerger->quotient->tree;
    remerger->random = random;
    remerger->meter = meter;
    /* A little above the prior odds, which keeps merges of chance from piling up. */
    remerger->merge_cost = bits_of(remerger->tables, plan->states) + (tree->mealy ? BIT / 2 : 2 * BIT);
    bool done = quotient_load(remerger->quotient, guide) && sample_merges(remerger, plan) &&
                settle(remerger, plan) && merge_the_rest(remerger, plan->most_states);
    admit(remerger, 0);
    return done ? quotient_machine(remerger->quotient) : NULL;
}
