#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/evolve/beam/beam.h"
#include "learn/evolve/beam/core_search.h"
#include "learn/evolve/beam/fold_board.h"
#include "support/learning.h"

typedef struct {
    Sample *sample;
    PrefixTree *prefixes;
    SampleTree *tree;
    Random random;
} Fixture;

static Fixture fixture_new(SampleRecipe recipe, uint64_t seed)
{
    Fixture fixture = {.random = {seed}};
    fixture.sample = cook_sample(&recipe, &fixture.random);
    fixture.prefixes = prefix_tree_new(fixture.sample, NULL);
    fixture.tree = sample_tree_new(fixture.prefixes, fixture.sample, 0);
    return fixture;
}

static void fixture_clear(Fixture *fixture)
{
    sample_tree_free(fixture->tree);
    prefix_tree_free(fixture->prefixes);
    sample_free(fixture->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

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
static bool check_pair(Fixture *fixture, const Core *core, const PairTable *table, NodePair *merges,
                       uint32_t count, Counts *counts)
{
    uint32_t state = random_below(&fixture->random, core->size),
             other = random_below(&fixture->random, core->size);
    int16_t cell = pair_table_row(table, state)[other];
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
        SampleRecipe recipe = {KIND_DFA, 6 + seed % 9, 1 + seed % 3, 2, seed % 4 == 1 ? 250 : 20 + 2 * seed,
                               11};
        g_auto(Fixture) fixture = fixture_new(recipe, seed);
        if (!endings_suit(fixture.tree))
            continue;
        g_autoptr(Endings) endings = endings_new(fixture.tree);
        Core *core = core_new(endings);
        PairTable *table = pair_table_new(endings);
        NodePair merges[6];
        for (uint32_t count = 0; count < G_N_ELEMENTS(merges); count++) {
            assert_true(core_build(core, merges, count, seed % 8 == 1 ? 300 : 24));
            bool consistent = pair_table_fill(table, core);
            assert_int_equal(consistent ? table->evidence : CONTRADICTION,
                             plain_evidence(endings, merges, count));
            if (!consistent)
                break;
            for (uint32_t tried = 0; tried < 40; tried++)
                if (check_pair(&fixture, core, table, merges, count, &counts) && tried > 30)
                    break;
        }
        pair_table_free(table);
        core_free(core);
    }
    assert_true(counts.exact > 200 && counts.exact > 3 * counts.inexact);
    assert_true(counts.conflicts > 500 && counts.conflicts > 10 * counts.missed_conflicts);
}

TEST(a_core_is_mostly_right_and_the_same_on_any_threads)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 64, 2, 2, &random, NULL);
    g_autoptr(Sample) sample =
        draw_sample(target, &(SampleShape){DESIGN_RANDOM, 1800, NONE, true}, &random, NULL);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
    g_autoptr(Endings) endings = endings_new(tree);
    Meter alone = {unlimited}, together = alone;
    bool ample = false;
    g_autoptr(Machine) core =
        core_search(&(CorePlan){endings, &tree->model->tables, 80, 40, 1}, &ample, &alone);
    g_autoptr(Machine) same =
        core_search(&(CorePlan){endings, &tree->model->tables, 80, 40, 3}, &ample, &together);
    assert_true(ample);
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

static Machine *search_on(const Fixture *fixture, uint32_t threads, BeamPlan plan, Meter *meter)
{
    Board *boards[4] = {0};
    for (uint32_t worker = 0; worker < threads; worker++)
        boards[worker] = fold_board_new(fixture->tree);
    plan.batch = 16;
    plan.tables = &fixture->tree->model->tables;
    Machine *machine = beam_search(boards, threads, &plan, &(Random){1}, meter);
    for (uint32_t worker = 0; worker < threads; worker++) {
        assert_int_equal(boards[worker]->states, 1);
        board_free(boards[worker]);
    }
    return machine;
}

TEST(a_beam_that_drops_nothing_finds_the_minimum)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    for (uint64_t seed = 0; seed < 40; seed++) {
        Kind kind = seed % 2 ? KIND_DFA : seed / 2 % 3;
        g_auto(Fixture) fixture =
            fixture_new((SampleRecipe){kind, 4, 2, 2, kind == KIND_DFA ? 16 : 4, 6}, seed);
        g_autoptr(Search) exact =
            run_method("exact", "upper_bound=edsm", (Task){fixture.sample}, (SearchLimits){0});
        BeamPlan plan = {.states = 4, .width = 100000, .most_states = 4};
        g_autoptr(Machine) machine = search_on(&fixture, 1, plan, &(Meter){unlimited});
        assert_int_equal(machine->states, search_result(exact)->states);
        assert_int_equal(simulate_errors(machine, fixture.sample).wrong_outputs, 0);
    }
}

TEST(threads_change_neither_a_beams_answer_nor_its_effort)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    for (uint64_t seed = 0; seed < 6; seed++) {
        g_auto(Fixture) fixture = fixture_new((SampleRecipe){KIND_DFA, 20, 2, 2, 90, 10}, seed);
        BeamPlan plan = {.states = 12, .width = seed < 2 ? 5000 : 300, .most_states = 30, .wide_levels = 8};
        bool cut_short = seed >= 4;
        Meter alone = {unlimited, .rationed = cut_short, .allowance = 3000}, together = alone;
        g_autoptr(Machine) first = search_on(&fixture, 1, plan, &alone);
        g_autoptr(Machine) second = search_on(&fixture, 2 + seed % 3, plan, &together);
        assert_int_equal(alone.work, together.work);
        assert_int_equal(alone.evaluations, together.evaluations);
        assert_int_equal(alone.stopped, cut_short);
        assert_int_equal(!first, !second);
        if (!cut_short)
            assert_same_tables(first, second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pair_table_counts_what_merging_the_nodes_shows),
        cmocka_unit_test(a_core_is_mostly_right_and_the_same_on_any_threads),
        cmocka_unit_test(a_beam_that_drops_nothing_finds_the_minimum),
        cmocka_unit_test(threads_change_neither_a_beams_answer_nor_its_effort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
