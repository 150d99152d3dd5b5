#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "learn/evolve/beam/board.h"
#include "learn/evolve/beam/core_search.h"
#include "learn/evolve/beam/pair_table.h"
#include "support/learning.h"

static uint32_t class_of(const uint32_t *classes, uint32_t node)
{
    while (classes[node] != node)
        node = classes[node];
    return node;
}

/* Joins the nodes, then children on one input of joined nodes until nothing changes, and counts the labels
 * that are saved. */
static Bits plain_evidence(const Endings *endings, const NodePair *merges, uint32_t count)
{
    const PrefixTree *prefixes = endings->prefixes;
    g_autofree uint32_t *classes = g_new(uint32_t, prefixes->nodes);
    for (uint32_t node = 0; node < prefixes->nodes; node++)
        classes[node] = node;
    for (uint32_t i = 0; i < count; i++)
        classes[class_of(classes, merges[i].node)] = class_of(classes, merges[i].other);
    for (bool changed = true; changed;) {
        g_autofree uint32_t *child = g_new0(uint32_t, (size_t)prefixes->nodes * endings->inputs);
        changed = false;
        for (uint32_t node = 1; node < prefixes->nodes; node++) {
            uint32_t *first =
                &child[class_of(classes, prefixes->parent[node]) * endings->inputs + prefixes->input[node]];
            *first = *first ? *first : node;
            changed |= class_of(classes, node) != class_of(classes, *first);
            classes[class_of(classes, node)] = class_of(classes, *first);
        }
    }
    g_autofree bool *seen = g_new0(bool, 2 * (size_t)prefixes->nodes);
    Bits evidence = 0;
    for (uint32_t node = 0; node < prefixes->nodes; node++) {
        if (prefixes->label[node] == NONE)
            continue;
        bool accepted = prefix_tree_output(prefixes, node) == ACCEPT;
        bool *labels = &seen[2 * (size_t)class_of(classes, node)];
        if (labels[!accepted])
            return CONTRADICTION;
        evidence += labels[accepted] * endings->evidence[accepted] * (BIT / PAIR_BIT);
        labels[accepted] = true;
    }
    return evidence;
}

typedef struct {
    uint32_t exact, inexact, conflicts, missed_conflicts;
} Counts;

/* Of a random pair, which becomes merge number `count`. Returns whether that is consistent. */
static bool check_pair(Random *random, const Core *core, const PairTable *table, NodePair *merges,
                       uint32_t count, Counts *counts)
{
    uint32_t state = random_below(random, core->size), other = random_below(random, core->size);
    PairEvidence cell = pair_table_row(table, state)[other];
    assert_int_equal(cell, pair_table_row(table, other)[state]);
    merges[count] = (NodePair){core->states[state].shortest, core->states[other].shortest};
    Bits after = plain_evidence(core->endings, merges, count + 1);
    bool exact = after == CONTRADICTION
                     ? cell == PAIR_CONFLICT
                     : cell == MIN((after - table->evidence) / (BIT / PAIR_BIT), SUREST_PAIR);
    /* No word passes from one leaf to another. */
    if (cell == PAIR_CONFLICT || MIN(state, other) >= core->inner)
        assert_true(exact);
    if (after == CONTRADICTION)
        ++*(exact ? &counts->conflicts : &counts->missed_conflicts);
    else if (cell && MIN(state, other) < core->inner)
        ++*(exact ? &counts->exact : &counts->inexact);
    return after != CONTRADICTION;
}

TEST(the_pair_table_counts_what_merging_the_nodes_shows)
{
    Counts counts = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        /* No ending is too long to count. */
        SampleRecipe recipe = {KIND_DFA,
                               6 + seed % 9,
                               1 + seed % 3,
                               2,
                               seed % 4 == 1 ? 250 : 20 + 2 * seed,
                               seed % 3 == 2 ? 6 : 10};
        Random random = {seed};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random);
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
        if (!endings_suit(tree))
            continue;
        g_autoptr(Endings) endings = endings_new(tree, recipe.states);
        /* The oracle knows no endings, so they weigh by their label alone. */
        for (Tail tail = 0; tail < endings->start[endings->lengths]; tail++)
            endings->evidence[tail] = PAIR_BIT + tail % 2;
        Core *core = core_new(endings);
        PairTable *table = pair_table_new(endings), *plain = pair_table_new(endings);
        NodePair merges[6];
        for (uint32_t count = 0; count < G_N_ELEMENTS(merges); count++) {
            assert_true(core_build(core, merges, count, seed % 4 == 1 ? 2 : 8));
            bool consistent = pair_table_fill(table, core);
            assert_int_equal(pair_table_fill_plain(plain, core), consistent);
            assert_int_equal(consistent ? table->evidence : CONTRADICTION,
                             plain_evidence(endings, merges, count));
            if (!consistent)
                break;
            for (uint32_t state = 0; state < core->size; state++)
                assert_memory_equal(pair_table_row(table, state), pair_table_row(plain, state), core->size);
            for (uint32_t tried = 0; tried < 40; tried++)
                if (check_pair(&random, core, table, merges, count, &counts) && tried > 30)
                    break;
        }
        pair_table_free(table);
        pair_table_free(plain);
        core_free(core);
    }
    assert_true(counts.exact > 200 && counts.exact > 3 * counts.inexact);
    assert_true(counts.conflicts > 500 && counts.conflicts > 10 * counts.missed_conflicts);
}

TEST(agreeing_on_the_usual_label_of_an_ending_says_little)
{
    /* Words that end in 1 are all accepted, and the others by the toss of a coin. */
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 64, 2, 2, &random, NULL);
    g_autoptr(Sample) sample =
        draw_sample(target, &(SampleShape){DESIGN_RANDOM, 4000, NONE, true}, &random, NULL);
    for (uint32_t word = 0; word < sample->sequences; word++) {
        uint32_t length = sample_length(sample, word);
        bool ends_in_1 = length && sample->input[sample->start[word + 1] - 1];
        *sample_output_at(sample, word, length) = ends_in_1 || random_below(&random, 2) ? ACCEPT : REJECT;
    }
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
    g_autoptr(Endings) endings = endings_new(tree, 64);
    const uint8_t *after_0 = endings->evidence + endings->start[1], *after_1 = after_0 + endings->span[0];
    assert_in_range(after_0[false], PAIR_BIT - 1, PAIR_BIT + 1);
    assert_in_range(after_0[true], PAIR_BIT - 1, PAIR_BIT + 1);
    assert_int_equal(after_1[true], 1);
    assert_true(after_1[false] > 3 * PAIR_BIT);
}

static Machine *ample_core(const SampleTree *tree, uint32_t threads, uint64_t quota, Meter *meter)
{
    g_autoptr(CoreSearch) search = core_search_new(tree, 80, threads);
    Machine *core = NULL;
    CoreOutcome outcome = CORE_SOUGHT;
    while (outcome == CORE_SOUGHT) {
        machine_free(core);
        core = core_search_run(search, quota, &outcome, meter);
    }
    assert_int_equal(outcome, CORE_AMPLE);
    return core;
}

TEST(a_core_is_mostly_right_and_the_same_on_any_threads_and_quotas)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 64, 2, 2, &random, NULL);
    g_autoptr(Sample) sample =
        draw_sample(target, &(SampleShape){DESIGN_RANDOM, 1800, NONE, true}, &random, NULL);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
    Meter alone = {unlimited}, together = alone;
    g_autoptr(Machine) core = ample_core(tree, 1, UINT32_MAX, &alone);
    g_autoptr(Machine) same = ample_core(tree, 3, 1, &together);
    assert_same_tables(core, same);
    assert_int_equal(alone.work, together.work);
    assert_int_equal(alone.evaluations, together.evaluations);
    g_autofree uint32_t *found = sample_tree_run(tree, core), *real = sample_tree_run(tree, target);
    g_autofree uint32_t *first_step = g_new0(uint32_t, core->states);
    uint32_t merged = 0, right = 0;
    for (uint32_t step = 1; step < tree->size; step++) {
        if (found[step] == NONE)
            continue;
        if (found[step] && !first_step[found[step]]) {
            first_step[found[step]] = step;
            continue;
        }
        merged++;
        right += real[step] == real[first_step[found[step]]];
    }
    assert_true(merged > 100 && right > merged * 9 / 10);
}

TEST(a_search_with_nothing_left_to_try_says_so)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    uint32_t searched = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        g_autoptr(Sample) sample =
            cook_sample(&(SampleRecipe){KIND_DFA, 4, 2, 2, 4 + seed / 2, 4}, &(Random){seed});
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
        if (!endings_suit(tree))
            continue;
        g_autoptr(CoreSearch) search = core_search_new(tree, 2, 1);
        CoreOutcome outcome = CORE_SOUGHT;
        machine_free(core_search_run(search, UINT32_MAX, &outcome, &(Meter){unlimited}));
        assert_int_equal(outcome, CORE_EXHAUSTED);
        searched++;
    }
    assert_true(searched > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pair_table_counts_what_merging_the_nodes_shows),
        cmocka_unit_test(agreeing_on_the_usual_label_of_an_ending_says_little),
        cmocka_unit_test(a_core_is_mostly_right_and_the_same_on_any_threads_and_quotas),
        cmocka_unit_test(a_search_with_nothing_left_to_try_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
