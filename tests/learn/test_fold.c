#include "support/test.h"

#include "automata/simulate.h"
#include "learn/merge/blue_fringe.h"
#include "learn/merge/chart.h"
#include "support/learning.h"

enum { MOST_NODES = 128 };

static Sample *small_sample(uint64_t seed, bool contradictory)
{
    Random random = {seed};
    Kind kind = seed % 3;
    SampleRecipe recipe = {
        .kind = kind,
        .states = 2 + random_below(&random, 8),
        .inputs = 1 + random_below(&random, 4),
        .outputs = kind == KIND_DFA ? 2 : 2 + random_below(&random, 3),
        .sequences = random_below(&random, 15),
        .longest = 8,
        .unknown = seed % 2 ? 0.3 : 0,
        .contradictory = contradictory,
    };
    return cook_sample(&recipe, &random);
}

static uint32_t child_of(const PrefixTree *tree, uint32_t node, uint32_t input)
{
    for (uint32_t child = tree->first_child[node]; child < tree->first_child[node + 1]; child++)
        if (tree->input[child] == input)
            return child;
    fail_msg("node %u has no child for input %u", node, input);
    return 0;
}

TEST(the_tree_holds_each_prefix_once_with_its_majority_output)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        g_autoptr(Sample) sample = small_sample(seed, true);
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        uint32_t visits[MOST_NODES] = {0}, votes[MOST_NODES][4] = {0};
        for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
            for (uint32_t position = 0, node = 0; position <= sample_length(sample, sequence); position++) {
                if (position)
                    node = child_of(tree, node, sample->input[sample->start[sequence] + position - 1]);
                visits[node]++;
                if (*sample_output_at(sample, sequence, position) != NONE)
                    votes[node][*sample_output_at(sample, sequence, position)]++;
            }
        uint64_t outvoted = 0;
        for (uint32_t node = 0; node < tree->nodes; node++) {
            uint32_t winner = 0;
            for (uint32_t output = 0; output < 4; output++) {
                outvoted += votes[node][output];
                winner = votes[node][output] > votes[node][winner] ? output : winner;
            }
            outvoted -= votes[node][winner];
            assert_int_equal(prefix_tree_output(tree, node), votes[node][winner] ? winner : NONE);
            assert_int_equal(tree->visits[node], visits[node]);
            if (node > 1)
                assert_true(tree->parent[node - 1] * 4 + tree->input[node - 1] <
                            tree->parent[node] * 4 + tree->input[node]);
        }
        assert_int_equal(tree->outvoted, outvoted);
    }
}

/* The oracle: a partition of the tree's nodes, closed by rescanning all pairs. */
typedef struct {
    uint32_t block[MOST_NODES];
} Partition;

static void unite(Partition *partition, const PrefixTree *tree, uint32_t a, uint32_t b)
{
    uint32_t *block = partition->block, kept = block[a], gone = block[b];
    if (kept == gone)
        return;
    for (uint32_t node = 0; node < tree->nodes; node++)
        block[node] = block[node] == gone ? kept : block[node];
    for (uint32_t u = 1; u < tree->nodes; u++)
        for (uint32_t v = 1; v < u; v++)
            if (block[tree->parent[u]] == block[tree->parent[v]] && tree->input[u] == tree->input[v])
                unite(partition, tree, u, v);
}

/* The evidence of the distinct labels that the blocks hold, or FOLD_CONFLICT. */
static int32_t weigh_partition(const Partition *partition, const PrefixTree *tree, const uint8_t *evidence)
{
    uint32_t held[MOST_NODES][4] = {0};
    int32_t total = 0;
    for (uint32_t node = 0; node < tree->nodes; node++) {
        uint32_t label = tree->label[node];
        if (label == NONE)
            continue;
        uint32_t *slot = tree->kind == KIND_MEALY
                             ? &held[partition->block[tree->parent[node]]][tree->input[node]]
                             : &held[partition->block[node]][0];
        if (*slot && *slot != label + 1)
            return FOLD_CONFLICT;
        total += *slot ? 0 : evidence[label];
        *slot = label + 1;
    }
    return total;
}

static int32_t weigh_subtree(const Fold *fold, uint32_t node, const uint8_t *evidence)
{
    const PrefixTree *tree = fold->tree;
    int32_t mass = 0;
    for (uint32_t label = 0; label < tree->label_count; label++)
        if (fold_output(fold, node, tree->labels[label].input) == tree->labels[label].output)
            mass += evidence[label];
    for (uint32_t input = 0; input < tree->inputs->size; input++)
        if (fold_next(fold, node, input) != NONE)
            mass += weigh_subtree(fold, fold_next(fold, node, input), evidence);
    return mass;
}

/* Takes random decisions to the end, checking each, and checks that undoing them restores the fold. */
static void decide_at_random(Fold *fold, const Sample *sample, const Partition *partition,
                             const uint8_t *evidence, Random *random)
{
    g_autoptr(Machine) before = fold_machine(fold);
    assert_int_equal(simulate_errors(before, sample).wrong_outputs, 0);
    uint32_t blue = 0, count = 0;
    for (uint32_t other = fold_first_blue(fold); other; other = fold->blue[other].later) {
        assert_int_equal(fold_blue_mass(fold, other), weigh_subtree(fold, fold->blue[other].node, evidence));
        blue = random_below(random, ++count) ? blue : other;
    }
    if (!blue) {
        assert_int_equal(before->states, fold->states);
        return;
    }

    uint32_t state = random_below(random, fold->states);
    Partition merged = *partition;
    unite(&merged, fold->tree, fold->red[state], fold->blue[blue].node);
    int32_t left = weigh_partition(&merged, fold->tree, evidence);
    int32_t expected = left == FOLD_CONFLICT ? left : weigh_partition(partition, fold->tree, evidence) - left;
    uint64_t sieved = fold_sieve(fold, state, blue);
    assert_true(expected == FOLD_CONFLICT || (sieved & 1));
    assert_int_equal(fold_test(fold, state, blue), expected);
    size_t mark = fold_mark(fold);
    uint32_t mass = fold_blue_mass(fold, blue);
    assert_int_equal(fold_merge(fold, state, blue), expected);
    if (expected == FOLD_CONFLICT)
        fold_promote(fold, blue);
    fold->work += 1000;
    fold_sharpen_sieve(fold, &(uint64_t){0});
    decide_at_random(fold, sample, expected == FOLD_CONFLICT ? partition : &merged, evidence, random);

    fold_undo(fold, mark);
    g_autoptr(Machine) after = fold_machine(fold);
    assert_same_tables(before, after);
    assert_int_equal(fold_blue_mass(fold, blue), mass);
    assert_int_equal(fold_sieve(fold, state, blue), sieved);
}

TEST(the_fold_agrees_with_plain_partitions_and_undoes_exactly)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        g_autoptr(Sample) sample = small_sample(seed, false);
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        Random random = {seed};
        uint8_t evidence[16];
        for (size_t label = 0; label < sizeof evidence; label++)
            evidence[label] = random_below(&random, 256);
        Partition singletons;
        for (uint32_t node = 0; node < tree->nodes; node++)
            singletons.block[node] = node;
        g_autoptr(Fold) fold = fold_new(tree, evidence);
        for (int reuse = 0; reuse < 2; reuse++)
            decide_at_random(fold, sample, &singletons, evidence, &random);
    }
}

TEST(every_sieve_passes_the_sketches_without_conflict)
{
    Random random = {1};
    for (uint32_t count = 1; count <= 64; count++) {
        uint64_t even[64 + SKETCH_OVERRUN] = {0}, odd[64 + SKETCH_OVERRUN] = {0}, expected = 0;
        int place = (int)random_below(&random, 64);
        bool is_odd = count % 2;
        for (uint32_t i = 0; i < count; i++) {
            uint64_t known = random_next(&random), parities = random_next(&random);
            even[i] = known & ~parities;
            odd[i] = known & parities;
            expected |= (uint64_t)(!(known >> place & 1) || (parities >> place & 1) == is_odd) << i;
        }
        Sketch sketch = sketch_label(place, true, is_odd);
        assert_int_equal(sketch_sieve_plain(sketch, even, odd, count), expected);
        assert_int_equal(sketch_sieve()(sketch, even, odd, count) & UINT64_MAX >> (64 - count), expected);
    }
}

static bool differ_past_five_steps(const Fold *fold, uint32_t a, uint32_t b, uint32_t steps)
{
    if (a == NONE || b == NONE)
        return false;
    uint32_t left = prefix_tree_output(fold->tree, a), right = prefix_tree_output(fold->tree, b);
    return (steps > 5 && left != NONE && right != NONE && left != right) ||
           differ_past_five_steps(fold, fold_next(fold, a, 0), fold_next(fold, b, 0), steps + 1) ||
           differ_past_five_steps(fold, fold_next(fold, a, 1), fold_next(fold, b, 1), steps + 1);
}

TEST(the_chart_shows_the_deep_conflicts_of_a_dense_tree_and_invents_none)
{
    uint32_t conflicts = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        bool dense = seed % 2;
        SampleRecipe recipe = {seed % 3, 30, 2, 2, 600, dense ? 10 : 30, 0.5};
        g_autoptr(Sample) sample = cook_sample(&recipe, &(Random){seed});
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        g_autoptr(Fold) fold = fold_new(tree, NULL);
        g_autoptr(Chart) chart = chart_new(tree);
        for (uint32_t a = 0; a < 200; a++)
            for (uint32_t b = 0; b < a; b++) {
                bool differ = differ_past_five_steps(fold, a, b, 0), shown = chart_tells_apart(chart, a, b);
                assert_true(dense ? shown == differ : shown <= differ);
                conflicts += shown;
            }
    }
    assert_true(conflicts > 1000);
}

/* Scores every pair afresh for each decision. */
static void textbook_blue_fringe(Fold *fold)
{
    while (fold_first_blue(fold)) {
        uint32_t best_blue = 0, best_state = 0, misfit = 0;
        int32_t best = INT32_MIN;
        for (uint32_t blue = fold_first_blue(fold); blue && !misfit; blue = fold->blue[blue].later) {
            misfit = blue;
            for (uint32_t state = 0; state < fold->states; state++) {
                int32_t score = fold_test(fold, state, blue);
                if (score == FOLD_CONFLICT)
                    continue;
                misfit = 0;
                if (score > best ||
                    (score == best && fold_blue_mass(fold, blue) > fold_blue_mass(fold, best_blue))) {
                    best = score;
                    best_blue = blue;
                    best_state = state;
                }
            }
        }
        if (misfit)
            fold_promote(fold, misfit);
        else
            fold_merge(fold, best_state, best_blue);
    }
}

TEST(the_blue_fringe_loop_decides_as_the_textbook_does)
{
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    uint32_t largest = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        Random random = {seed};
        Kind kind = seed % 3;
        uint32_t inputs = (uint32_t[]){2, 2, 3, 5, 12}[seed % 5],
                 sequences = kind == KIND_DFA ? 100 : seed / 3;
        SampleRecipe recipe = {kind, seed % 2 ? 60 : 6, inputs, 2, sequences, 30, seed % 4 ? 0 : 0.5};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random);
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        g_autoptr(Fold) fold = fold_new(tree, NULL);
        textbook_blue_fringe(fold);
        g_autoptr(Machine) expected = fold_machine(fold);
        fold_undo(fold, 0);
        assert_true(blue_fringe_run(fold, NULL, &(Meter){.search = search}));
        g_autoptr(Machine) found = fold_machine(fold);
        assert_same_tables(expected, found);
        largest = MAX(largest, found->states);
    }
    /* Past one word of the sieve. */
    assert_true(largest > 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_holds_each_prefix_once_with_its_majority_output),
        cmocka_unit_test(the_fold_agrees_with_plain_partitions_and_undoes_exactly),
        cmocka_unit_test(every_sieve_passes_the_sketches_without_conflict),
        cmocka_unit_test(the_chart_shows_the_deep_conflicts_of_a_dense_tree_and_invents_none),
        cmocka_unit_test(the_blue_fringe_loop_decides_as_the_textbook_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
