#include "learn/evolve/walks/walks.h"

#include "base/portable_log.h"
#include "learn/evolve/constants.h"

enum { MOST_TABLE_CELLS = 1 << 24, WEAKEST_PRIOR = 1, STRONGEST_PRIOR = 128, CROWDS = 7 };

/* Repeats show that little else happens, but a sample of distinct words has lost the frequent ones' share. */
static uint32_t weight_of(uint32_t repeats)
{
    uint32_t weight = 1;
    while ((repeats /= REPEATS_PER_WEIGHT))
        weight++;
    return weight;
}

static WalkNode *count_words(const PrefixTree *prefixes)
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
        node->counts.ends = output == ACCEPT ? weight_of(repeats) : 0;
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

/* Each accepted word by the frequencies of its length and its symbols. The counts themselves cost half the
 * logarithm of their total. */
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
    for (uint32_t input = 0; input < prefixes->inputs->size; input++)
        bits += symbols[input] ? surprise((double)symbols[input], steps) + portable_log2(steps) / 2 : 0;
    return bits;
}

/* The prior under which the fold's counts cost least. */
static void estimate_strengths(WalkModel *model, const WalkFold *fold)
{
    Bits least = INT64_MAX;
    uint32_t best_symbol = 0, best_end = 0;
    for (uint32_t symbol = WEAKEST_PRIOR; symbol <= STRONGEST_PRIOR; symbol *= 2)
        for (uint32_t end = MAX(symbol / 8, 1); end <= 2 * symbol; end *= 2) {
            walk_model_set_strengths(model, symbol, end, false);
            /* A few words must not talk it into an extreme. */
            Bits cost = walk_fold_cost(fold) +
                        ABS(bits_of(&model->tables, symbol) - bits_of(&model->tables, FIRST_STRENGTH)) +
                        ABS(bits_of(&model->tables, end) - bits_of(&model->tables, symbol));
            if (cost < least) {
                least = cost;
                best_symbol = symbol;
                best_end = end;
            }
        }
    walk_model_set_strengths(model, best_symbol, best_end, true);
}

/* As if there were no rejected words. Leaves its machine in the fold. */
static Individual *merge_accepted(WalkFold *fold, const Machine *guide, Random *random, Meter *meter)
{
    WalkGrowth growth = {.guide = guide, .most_states = UINT32_MAX};
    if (walk_growth_run(fold, &growth, random, meter))
        return walk_fold_individual(fold);
    const PrefixTree *prefixes = fold->walks->prefixes;
    g_autoptr(Machine) flower = machine_new(KIND_DFA, 1, prefixes->inputs, prefixes->outputs);
    for (uint32_t input = 0; input < prefixes->inputs->size; input++)
        flower->next[input] = 0;
    return merge_accepted(fold, flower, random, meter);
}

static Walks *walks_new(const SampleTree *tree)
{
    const PrefixTree *prefixes = tree->prefixes;
    Walks *walks = g_new(Walks, 1);
    *walks = (Walks){
        .prefixes = prefixes,
        .noisy = tree->model->noisy,
        .nodes = count_words(prefixes),
        .most_states = MIN(prefixes->nodes, MOST_TABLE_CELLS / MAX(tree->inputs, 1) + 1),
        .stray_cost = (Bits)STRAY_PERCENT * BIT * 2 / MAX(tree->inputs, 2) / 100,
    };
    uint64_t visits = 0;
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        visits += walks->nodes[node].taken;
    walks->model = walk_model_new(tree->inputs, visits);
    walk_model_set_strengths(walks->model, FIRST_STRENGTH, FIRST_STRENGTH, true);
    return walks;
}

Walks *walks_estimate(const SampleTree *tree, Individual **first, Random *random, Meter *meter)
{
    const PrefixTree *prefixes = tree->prefixes;
    double accepted = 0, rejected = 0;
    for (const Label *label = prefixes->labels; label < prefixes->labels + prefixes->label_count; label++)
        *(label->output == ACCEPT ? &accepted : &rejected) += label->nodes;
    if (prefixes->kind != KIND_DFA || accepted == 0)
        return NULL;
    Walks *walks = walks_new(tree);
    walks->rejected_words = (uint32_t)rejected;
    walks->blind_cost = (Bits)(BIT * (blind_bits(walks) - count_passes(walks->nodes, prefixes->nodes)));
    g_autoptr(WalkFold) fold = walk_fold_new(walks, false);
    g_autoptr(Individual) rough = merge_accepted(fold, NULL, random, meter);
    if (rejected > 0 && rough->cost > walks->blind_cost / 100 * WALK_DOUBT_PERCENT) {
        walks_free(walks);
        return NULL;
    }
    estimate_strengths(walks->model, fold);
    individual_unref(rough);
    rough = merge_accepted(fold, NULL, random, meter);
    estimate_strengths(walks->model, fold);
    /* Walks have to say which words are accepted ones, where a blind draw leaves that to the machine. */
    Bits accepted_labels = (Bits)(BIT * surprise(accepted, accepted + rejected));
    walks->blind_cost -= accepted_labels;
    walks->unexplained = rejected > 0 ? rough->cost + tree->raw_cost - (Bits)CLEAR_BITS * BIT : INT64_MAX;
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
