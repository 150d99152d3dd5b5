#include "learn/evolve/cascade/flag_annealing.h"

#include <string.h>

/* The moments of one label in a mixed leaf. */
typedef struct {
    uint32_t count;
    Bits cost;
    bool last; /* of its leaf */
} Share;

typedef struct {
    const MomentSets *moments;
    uint64_t *holds;
    Flag *flags;    /* the new ones */
    uint32_t first; /* their number */
    GArray *shares, *sets;
    Bits entropy, weight; /* of the mixed leaves */
    uint64_t moves;
    Random *random;
    Meter *meter;
} Annealing;

static void list_shares(Annealing *annealing, const Leaf *leaf)
{
    const MomentSets *moments = annealing->moments;
    size_t limbs = moments->limbs;
    g_autofree uint64_t *within = g_new(uint64_t, limbs);
    leaf_moments(leaf, limbs, annealing->holds, within);
    uint32_t total = 0;
    for (uint32_t label = 0; label < moments->tree->prefixes->label_count; label++) {
        const uint64_t *labelled = moments->labels + label * limbs;
        bool answers =
            !moments->tree->mealy || moments->tree->prefixes->labels[label].input == leaf->question;
        Share share = {answers ? moments_count(limbs, within, labelled) : 0,
                       moments->tree->model->cost[label]};
        if (!share.count)
            continue;
        annealing->entropy -= moments->n_log_n[share.count];
        total += share.count;
        g_array_append_val(annealing->shares, share);
        g_array_append_vals(annealing->sets, labelled, limbs);
        uint64_t *set = &g_array_index(annealing->sets, uint64_t, annealing->sets->len - limbs);
        for (size_t limb = 0; limb < limbs; limb++)
            set[limb] &= within[limb];
    }
    g_array_index(annealing->shares, Share, annealing->shares->len - 1).last = true;
    annealing->entropy += moments->n_log_n[total];
}

/* By the two new flags: clear, set, or either. */
enum { EITHER = 2 };
typedef uint32_t Counts[3][3][MOST_RULED_LABELS];

/* Of the best tree that tests the new flags. */
static inline Bits refined_cost(const MomentSets *moments, Counts counts, const Bits *costs, uint32_t size,
                                Bits weight)
{
    Bits best[3][3], test = (Bits)TEST_BITS * BIT;
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) {
            Bits cost = leaf_cost(moments, counts[a][b], costs, size, weight);
            cost = a == EITHER ? MIN(cost, test + best[0][b] + best[1][b]) : cost;
            best[a][b] = b == EITHER ? MIN(cost, test + best[a][0] + best[a][1]) : cost;
        }
    return best[EITHER][EITHER];
}

static inline Bits score(const Annealing *annealing)
{
    size_t limbs = annealing->moments->limbs;
    const uint64_t *first = annealing->holds + guard_on(annealing->first, true) * limbs,
                   *second = first + 2 * limbs;
    const uint64_t *set = (const uint64_t *)annealing->sets->data;
    Counts counts;
    Bits total = 0, costs[MOST_RULED_LABELS];
    for (uint32_t i = 0, size = 0; i < annealing->shares->len; i++, set += limbs) {
        const Share *share = &g_array_index(annealing->shares, Share, i);
        uint32_t a = 0, b = 0, both = 0, all = share->count;
        for (size_t block = 0; block < limbs; block += 4)
            for (size_t limb = block; limb < block + 4; limb++) {
                a += __builtin_popcountll(set[limb] & first[limb]);
                b += __builtin_popcountll(set[limb] & second[limb]);
                both += __builtin_popcountll(set[limb] & first[limb] & second[limb]);
            }
        uint32_t table[3][3] = {
            {all - a - b + both, b - both, all - a}, {a - both, both, a}, {all - b, b, all}};
        for (int cell = 0; cell < 9; cell++)
            counts[cell / 3][cell % 3][size] = table[cell / 3][cell % 3];
        costs[size++] = share->cost;
        total += share->last ? refined_cost(annealing->moments, counts, costs, size, annealing->weight) : 0;
        size = share->last ? 0 : size;
    }
    annealing->meter->work += annealing->shares->len * (limbs / 2 + 16);
    return total;
}

/* Runs the new flags from `changed` on. */
static inline Bits evaluate(const Annealing *annealing, uint32_t changed)
{
    for (uint32_t i = changed; i < NEW_FLAGS; i++)
        annealing->meter->work +=
            flag_run(&annealing->flags[i], annealing->first + i, annealing->moments, annealing->holds);
    return score(annealing);
}

static inline void anneal(const Annealing *annealing)
{
    const SampleTree *tree = annealing->moments->tree;
    Flag best[NEW_FLAGS] = {0};
    Bits rule_costs[NEW_FLAGS] = {0}, cost = evaluate(annealing, 0), least = cost;
    bool stale = false; /* the first flag was last run for a move that was taken back */
    const uint64_t moves = annealing->moves;
    for (uint64_t left = moves; left && meter_spend(annealing->meter, 1); left--) {
        uint32_t moved = random_below(annealing->random, NEW_FLAGS);
        Flag *flag = &annealing->flags[moved], former = *flag;
        flag_mutate(flag, tree->inputs, annealing->first + moved, annealing->random);
        Bits own = flag_cost(flag, tree),
             tried = own + rule_costs[!moved] + evaluate(annealing, stale ? 0 : moved);
        annealing->meter->work += 8 * (uint64_t)tree->inputs;
        Bits heat = FIRST_HEAT / 2 + FIRST_HEAT / 2 * left / MAX(moves, 1);
        bool taken = tried <= cost + bits_of_slack(&tree->model->tables, heat, annealing->random);
        stale = !taken && !moved;
        if (!taken) {
            *flag = former;
            continue;
        }
        cost = tried;
        rule_costs[moved] = own;
        if (cost < least)
            memcpy(best, annealing->flags, sizeof best);
        least = MIN(least, cost);
    }
    memcpy(annealing->flags, best, sizeof best);
}

#ifdef __x86_64__
__attribute__((target("avx2,popcnt"), flatten)) static void anneal_avx2(const Annealing *annealing)
{
    anneal(annealing);
}
#endif

void flag_annealing_extend(Cascade *cascade, uint32_t sweeps, FlagReplay *replay, Random *random,
                           Meter *meter)
{
    g_autoptr(GArray) shares = g_array_new(false, false, sizeof(Share));
    g_autoptr(GArray) sets = g_array_new(false, false, sizeof(uint64_t));
    cascade_judge(cascade, replay, INT64_MAX);
    Annealing annealing = {replay->moments,  replay->holds, cascade->flags + cascade->size,
                           cascade->size,    shares,        sets,
                           .random = random, .meter = meter};
    for (uint32_t i = 0; i < replay->leaves->len; i++)
        if (g_array_index(replay->leaves, Leaf, i).mixed)
            list_shares(&annealing, &g_array_index(replay->leaves, Leaf, i));
    /* While much is unexplained, flags are plain to see, and the full weight would freeze the search. */
    annealing.weight =
        MIN((Bits)MOST_WEIGHED_BITS * BIT * BIT / (annealing.entropy + 1), (Bits)MIXED_WEIGHT * BIT);
    annealing.moves = (uint64_t)sweeps * NEW_FLAGS * replay->moments->tree->inputs * 8 / (4 + shares->len);
    for (int i = 0; i < NEW_FLAGS; i++)
        cascade->flags[cascade->size++] = (Flag){0};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        anneal_avx2(&annealing);
        return;
    }
#endif
    anneal(&annealing);
}
