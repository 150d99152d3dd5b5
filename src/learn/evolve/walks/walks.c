#include "learn/evolve/walks/walks.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

enum {
    MOST_TABLE_CELLS = 1 << 24,
    MOST_SURVEYED_NODES = 1 << 15,
    STRONGEST_PRIOR = 128,
    LONGEST_ODDS = 16,
    CROWDS = 7
};

static const WalkPrior first_prior = {2, 16, 16};

/* Where no word is rejected, only repeats show that little else happens. In full they would skew the counts
 * of a sample that has left words out. */
static uint32_t weight_of(uint32_t repeats)
{
    uint32_t weight = 1;
    while ((repeats /= REPEATS_PER_WEIGHT))
        weight++;
    return weight;
}

static WalkNode *count_words(const PrefixTree *prefixes, bool weighted)
{
    WalkNode *nodes = g_new0(WalkNode, prefixes->nodes);
    for (uint32_t at = prefixes->nodes; at-- > 0;) {
        WalkNode *node = &nodes[at];
        uint32_t repeats = prefixes->visits[at], output = prefix_tree_output(prefixes, at);
        for (uint32_t child = prefixes->first_child[at]; child < prefixes->first_child[at + 1]; child++) {
            repeats -= prefixes->visits[child];
            nodes[child].sibling = node->first_child;
            node->first_child = child;
            node->counts.departures += nodes[child].taken;
            node->counts.symbols += nodes[child].taken > 0;
        }
        node->input = prefixes->input[at];
        node->target = at;
        node->state = NONE;
        node->counts.ends = output == ACCEPT ? weight_of(weighted ? repeats : 1) : 0;
        node->counts.rejections = output == REJECT;
        node->taken = node->counts.departures + node->counts.ends;
    }
    return nodes;
}

static uint32_t crowd_of(const WalkNode *node)
{
    return node->taken > 1 ? MIN(g_bit_storage(node->taken - 1), CROWDS - 1) : 0;
}

/* A sample may hold each word once, or leave words out with all their repeats. Then a prefix that many words
 * share is far less often a word itself than their number foretells. So a node's chances to end are measured,
 * as a multiple of those where only one word passes. Returns the bits that it takes to say which word ends.
 */
static double count_passes(WalkNode *nodes, uint32_t count)
{
    double ends[CROWDS] = {0}, members[CROWDS] = {0}, chances[CROWDS] = {1}, bits = 0;
    for (const WalkNode *node = nodes; node < nodes + count; node++) {
        ends[crowd_of(node)] += node->counts.ends;
        members[crowd_of(node)] += node->taken > 0;
    }
    double rate = (ends[0] + 1) / (members[0] + 2);
    for (uint32_t crowd = 1; crowd < CROWDS; crowd++)
        chances[crowd] = (ends[crowd] + 2) / (members[crowd] * rate + 2 / chances[crowd - 1]);
    for (WalkNode *node = nodes; node < nodes + count; node++) {
        double own = MIN(chances[crowd_of(node)], node->taken);
        /* Where a word ends, about half of the other chances came before. */
        double passes = node->counts.ends ? MAX(own - node->counts.ends, 0) / 2 : own;
        node->counts.passes = (uint32_t)(WALK_QUARTERS * passes + 0.5);
        bits += node->counts.ends
                    ? node->counts.ends *
                          portable_log2(node->taken / MAX(own, node->counts.ends > 1 ? node->counts.ends : 0))
                    : 0;
    }
    return bits;
}

static double surprise(double count, double total)
{
    return count > 0 ? count * portable_log2(total / count) : 0;
}

/* Each accepted word by the frequencies of its length and its symbols, or without them if that is cheaper.
 * The counts themselves cost half the logarithm of their total. */
static double blind_bits(const Walks *walks)
{
    const PrefixTree *prefixes = walks->prefixes;
    g_autofree uint32_t *depth = g_new0(uint32_t, prefixes->nodes);
    g_autofree uint64_t *lengths = g_new0(uint64_t, prefixes->nodes);
    g_autofree uint64_t *symbols = g_new0(uint64_t, prefixes->inputs->size + 1);
    double words = walks->nodes[0].taken, steps = 0, bits = 0;
    for (uint32_t node = 0; node < prefixes->nodes; node++) {
        if (node) {
            depth[node] = depth[prefixes->parent[node]] + 1;
            symbols[prefixes->input[node]] += walks->nodes[node].taken;
            steps += walks->nodes[node].taken;
        }
        lengths[depth[node]] += walks->nodes[node].counts.ends;
    }
    for (uint32_t length = 0; length < prefixes->nodes; length++)
        bits += lengths[length] ? surprise((double)lengths[length], words) + portable_log2(words) / 2 : 0;
    double geometric = surprise(words, words + steps) + surprise(steps, words + steps);
    double uniform = steps * portable_log2(MAX(prefixes->inputs->size, 1)), spelling = 0;
    for (uint32_t input = 0; input < prefixes->inputs->size; input++)
        spelling += symbols[input] ? surprise((double)symbols[input], steps) + portable_log2(steps) / 2 : 0;
    return MIN(bits, geometric) + MIN(spelling, uniform);
}

/* Of the accepted words: at the fold's states, or at every node while it is bare. Looks at about `most`. */
static Bits cost_of_choices(const WalkFold *fold, bool bare, uint32_t most)
{
    uint32_t count = bare ? fold->walks->prefixes->nodes : fold->states;
    Bits cost = 0;
    for (uint32_t i = 0; i < count; i += 1 + count / most)
        if (!bare || fold->nodes[i].taken)
            cost += walk_fold_node_cost(fold, bare ? i : fold->node_of[i]);
    return cost;
}

static Bits gap(const WalkModel *model, uint32_t first, uint32_t second)
{
    return ABS(bits_of(&model->tables, first) - bits_of(&model->tables, second));
}

/* Returns what the fold's counts cost under this prior. A few words must not talk it into an extreme. */
static Bits try_prior(const WalkFold *fold, bool bare, WalkPrior prior)
{
    WalkModel *model = fold->walks->model;
    walk_model_set_prior(model, prior);
    return cost_of_choices(fold, bare, MOST_SURVEYED_NODES) + gap(model, prior.further, first_prior.further) +
           gap(model, prior.symbol, first_prior.symbol) + gap(model, prior.end, prior.symbol);
}

/* Doubles and halves the prior's numbers for as long as that pays. */
static void estimate_prior(const WalkFold *fold, bool bare)
{
    static const WalkPrior halves[] = {{1, 2, 2}, {4, 2, 2}, {2, 1, 1}, {2, 4, 4}, {2, 2, 1}, {2, 2, 4}};
    WalkPrior best = fold->walks->model->prior;
    Bits least = try_prior(fold, bare, best);
    for (uint32_t move = 0, idle = 0; idle++ < G_N_ELEMENTS(halves); move++) {
        WalkPrior by = halves[move % G_N_ELEMENTS(halves)];
        WalkPrior prior = {CLAMP(best.further * by.further / 2, 1, LONGEST_ODDS),
                           CLAMP(best.symbol * by.symbol / 2, 1, STRONGEST_PRIOR),
                           CLAMP(best.end * by.end / 2, 1, STRONGEST_PRIOR)};
        Bits cost = try_prior(fold, bare, prior);
        if (cost < least) {
            least = cost;
            best = prior;
            idle = 0;
        }
    }
    walk_model_set_prior(fold->walks->model, best);
}

/* As if there were no rejected words. Leaves its machine in the fold. */
static Individual *merge_accepted(WalkFold *fold, const Machine *guide, Meter *meter)
{
    WalkGrowth growth = {.guide = guide, .most_states = UINT32_MAX, .eagerness = (Bits)-EAGER_BITS * BIT / 2};
    if (walk_growth_run(fold, &growth, meter))
        return walk_fold_individual(fold);
    const PrefixTree *prefixes = fold->walks->prefixes;
    g_autoptr(Machine) flower = machine_new(KIND_DFA, 1, prefixes->inputs, prefixes->outputs);
    for (uint32_t input = 0; input < prefixes->inputs->size; input++)
        flower->next[input] = 0;
    return merge_accepted(fold, flower, meter);
}

static Walks *walks_new(const SampleTree *tree, uint32_t rejected_words)
{
    const PrefixTree *prefixes = tree->prefixes;
    Walks *walks = g_new(Walks, 1);
    *walks = (Walks){
        .prefixes = prefixes,
        .noisy = tree->model->noisy,
        .nodes = count_words(prefixes, !rejected_words),
        .rejected_words = rejected_words,
        .most_states = MIN(prefixes->nodes, MOST_TABLE_CELLS / MAX(tree->inputs, 1) + 1),
        .stray_cost = (Bits)STRAY_PERCENT * BIT * 2 / MAX(tree->inputs, 2) / 100,
    };
    walks->quiet = MIN(walks->nodes[0].taken / WORDS_PER_QUIET_WALK, QUIET_WALKS);
    uint64_t visits = 0;
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        visits += walks->nodes[node].taken;
    walks->model = walk_model_new(tree->inputs, visits);
    walk_model_set_prior(walks->model, first_prior);
    return walks;
}

Walks *walks_estimate(const SampleTree *tree, Individual **first, Meter *meter)
{
    const PrefixTree *prefixes = tree->prefixes;
    double accepted = 0, rejected = 0;
    for (const Label *label = prefixes->labels; label < prefixes->labels + prefixes->label_count; label++)
        *(label->output == ACCEPT ? &accepted : &rejected) += label->nodes;
    if (prefixes->kind != KIND_DFA || accepted == 0)
        return NULL;
    Walks *walks = walks_new(tree, (uint32_t)rejected);
    walks->blind_cost = (Bits)(BIT * (blind_bits(walks) - count_passes(walks->nodes, prefixes->nodes)));
    g_autoptr(WalkFold) fold = walk_fold_new(walks, false);
    walk_fold_reset(fold, 0);
    estimate_prior(fold, true);
    Bits unmerged = cost_of_choices(fold, true, UINT32_MAX) - walks->blind_cost;
    /* Merging words that are no walks may take very long. */
    meter->most_work = rejected > 0 ? meter->work + (uint64_t)FIRST_WORK_PER_STEP * tree->size : 0;
    g_autoptr(Individual) rough = merge_accepted(fold, NULL, meter);
    if (rejected > 0 && MIN(unmerged, rough->cost) > 0) {
        walks_free(walks);
        return NULL;
    }
    if (rough->cost < unmerged) {
        estimate_prior(fold, false);
        individual_unref(rough);
        meter->most_work = 0;
        rough = merge_accepted(fold, NULL, meter);
    }
    /* Walks have to say which words are accepted ones, where a blind draw leaves that to the machine. */
    Bits accepted_labels = (Bits)(BIT * surprise(accepted, accepted + rejected));
    walks->blind_cost -= accepted_labels;
    walks->unexplained =
        rejected > 0 ? MIN(unmerged, rough->cost) + tree->raw_cost - (Bits)CLEAR_BITS * BIT : INT64_MAX;
    walks->violation_cost = tree->model->noisy ? tree->model->error_cost : (Bits)VIOLATION_BITS * BIT;
    *first = walk_fold_individual(fold);
    return walks;
}

void walks_free(Walks *walks)
{
    if (!walks)
        return;
    walk_model_free(walks->model);
    g_free(walks->nodes);
    g_free(walks);
}
