#include "support/test.h"

#include "learn/search.h"

static bool keep(Search *search, uint32_t states, uint64_t errors)
{
    return search_keep(search, g_malloc(1), g_free, states, errors);
}

TEST(the_best_answer_is_kept)
{
    /* Offered states and errors, then those of the best. */
    const uint32_t steps[][4] = {{9, 5, 9, 5},   {4, 7, 4, 7},  {5, 6, 5, 6},   {3, 9, 5, 6},
                                 {20, 0, 20, 0}, {2, 1, 20, 0}, {21, 0, 20, 0}, {6, 0, 6, 0}};
    g_autoptr(Search) search = search_new(&(SearchLimits){.max_states = 8, .goal_states = 5});
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        assert_true(keep(search, steps[i][0], steps[i][1]));
        assert_int_equal(search_result(search)->states, steps[i][2]);
        assert_int_equal(search_result(search)->errors, steps[i][3]);
    }
    assert_false(keep(search, 5, 0));
}

TEST(a_proof_ends_the_search)
{
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    search_prove_lower_bound(search, 3);
    assert_true(keep(search, 4, 0));
    assert_false(keep(search, 3, 0));
}

TEST(budgets_and_signals_end_it)
{
    atomic_int signal = 0;
    g_autoptr(Search) search = search_new(&(SearchLimits){.evaluations = 10, .signal = &signal});
    assert_true(search_spend(search, 7));
    assert_int_equal(search_allowance(search, 100), 3);
    signal = 2;
    assert_false(search_spend(search, 0));
    signal = 0;
    assert_false(search_spend(search, 3));
}

TEST(sleep_is_not_charged_as_processor_time)
{
    g_autoptr(Search) cpu = search_new(&(SearchLimits){.seconds = 0.05, .cpu_time = true});
    g_autoptr(Search) wall = search_new(&(SearchLimits){.seconds = 0.05});
    g_usleep(80000);
    assert_true(search_interrupted(wall));
    assert_false(search_interrupted(cpu));
    while (search_spend(cpu, 1))
        continue;
    assert_true(search_seconds(cpu) >= 0.05);
}

TEST(the_convergence_log_stays_short_and_keeps_its_ends)
{
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    for (int i = 1; i <= 1000; i++) {
        search_spend(search, 1);
        search_log_fitness(search, i / 1000.0);
        search_log_fitness(search, 0);
    }
    const GArray *progress = search_result(search)->progress;
    assert_in_range(progress->len, 20, 60);
    assert_int_equal(g_array_index(progress, Progress, 0).evaluations, 1);
    assert_int_equal(g_array_index(progress, Progress, progress->len - 1).evaluations, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_answer_is_kept),
        cmocka_unit_test(a_proof_ends_the_search),
        cmocka_unit_test(budgets_and_signals_end_it),
        cmocka_unit_test(sleep_is_not_charged_as_processor_time),
        cmocka_unit_test(the_convergence_log_stays_short_and_keeps_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
