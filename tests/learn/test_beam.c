#include "support/test.h"

#include "automata/simulate.h"
#include "learn/evolve/beam/beam.h"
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

static Machine *search_on(const Fixture *fixture, uint32_t threads, BeamPlan plan, Meter *meter)
{
    Board *boards[4] = {0};
    for (uint32_t worker = 0; worker < threads; worker++)
        boards[worker] = fold_board_new(fixture->tree);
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
        BeamPlan plan = {.states = 12, .width = seed < 2 ? 10000 : 600, .most_states = 30, .wide_levels = 8};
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
        cmocka_unit_test(a_beam_that_drops_nothing_finds_the_minimum),
        cmocka_unit_test(threads_change_neither_a_beams_answer_nor_its_effort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
