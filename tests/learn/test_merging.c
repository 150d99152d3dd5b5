#include "support/test.h"

#include "automata/compare.h"
#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "learn/merge/prefix_tree.h"
#include "support/learning.h"

static const char *const methods[] = {"rpni", "edsm", "exact", "gig"};
enum { GREEDY_METHODS = 2, PROVING_METHODS = 3 };

static void assert_recovers(const char *method, const Machine *target, const Sample *sample)
{
    g_autoptr(Search) search = run_method(method, NULL, (Task){sample}, (SearchLimits){0});
    assert_int_equal(search_result(search)->states, target->states);
    assert_null(machine_distinguish(target, search_result(search)->answer));
}

TEST(characteristic_samples_give_back_the_target)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        Random random = {seed};
        Kind kind = seed % 3;
        uint32_t states = kind == KIND_DFA ? 8U << seed % 4 : 1 + random_below(&random, 80);
        uint32_t inputs = kind == KIND_DFA ? 2 : 2 + random_below(&random, 4);
        g_autoptr(Machine) target = random_machine(kind, states, inputs, 2 + seed % 2, &random, NULL);
        g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_CHARACTERISTIC}, &random, NULL);
        for (size_t i = 0; i < PROVING_METHODS; i++)
            assert_recovers(methods[i], target, sample);
    }
}

TEST(one_sequence_of_a_million_steps_is_folded)
{
    for (uint32_t inputs = 2; inputs <= 3; inputs++) {
        /* A counter modulo 5: every merge that fits runs the whole length of the sequence. */
        g_autoptr(Alphabet) symbols = alphabet_numbered(inputs), digits = alphabet_numbered(5);
        g_autoptr(Machine) target = machine_new(KIND_MEALY, 5, symbols, digits);
        for (size_t transition = 0; transition < machine_transitions(target); transition++)
            target->next[transition] = target->output[transition] =
                (transition / inputs + transition % inputs) % 5;
        Random random = {inputs};
        g_autoptr(Sample) sample =
            draw_sample(target, &(SampleShape){DESIGN_RANDOM, 1, 1000000}, &random, NULL);
        assert_recovers("exact", target, sample);
    }
}

TEST(thousands_of_inputs_need_no_table_for_each_node)
{
    /* One row for each node would take 4 GB. */
    Random random = {1};
    g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){KIND_MEALY, 1, 5000, 3, 4000, 50}, &random);
    for (size_t i = 0; i < GREEDY_METHODS; i++) {
        g_autoptr(Search) search = run_method(methods[i], NULL, (Task){sample}, (SearchLimits){0});
        assert_int_equal(search_result(search)->states, 1);
        assert_int_equal(search_result(search)->errors, 0);
    }
}

TEST(answers_are_consistent_within_any_budget_and_ignore_the_order_of_lines)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed};
        SampleRecipe recipe = {seed % 3, 9, 1 + seed % 4, 2, seed, 12, seed % 5 ? 0 : 0.3};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random), shuffled = shuffle_sample(sample, &random);
        SearchLimits limits = {.evaluations = 1 << seed % 11};
        for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
            g_autoptr(Search) first = run_method(methods[i], NULL, (Task){sample}, limits);
            g_autoptr(Search) second = run_method(methods[i], NULL, (Task){shuffled, .jobs = 2}, limits);
            assert_int_equal(search_result(first)->errors, 0);
            assert_in_range(search_result(first)->evaluations, 0, limits.evaluations);
            assert_same_tables(search_result(first)->answer, search_result(second)->answer);
        }
    }
}

TEST(a_signal_leaves_a_consistent_machine)
{
    Random random = {1};
    g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){KIND_MEALY, 100, 2, 2, 50, 60}, &random);
    atomic_int signal = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(Search) search =
            run_method(methods[i], NULL, (Task){sample}, (SearchLimits){.signal = &signal});
        assert_non_null(search_result(search)->answer);
        assert_int_equal(search_result(search)->errors, 0);
        assert_int_equal(search_result(search)->evaluations, 0);
    }
}

TEST(contradictions_go_to_the_majority_and_prove_nothing)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        SampleRecipe recipe = {seed % 3, 1, 2 + seed % 2, 2, 40, 3, .contradictory = true};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random);
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        assert_true(tree->outvoted > 0);
        SearchLimits limits = {.evaluations = 2000, .tolerated_errors = search_tolerance(sample, 0.4)};
        for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
            g_autoptr(Search) search = run_method(methods[i], NULL, (Task){sample, .noise = 0.4}, limits);
            assert_int_equal(search_result(search)->errors, tree->outvoted);
            assert_int_equal(search_result(search)->lower_bound, 0);
        }
    }
}

TEST(gig_evolves_small_machines)
{
    uint32_t compact = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){seed % 3, 3, 2, 2, 12, 8}, &random);
        SearchLimits limits = {.evaluations = 20000, .goal_states = 3};
        g_autoptr(Search) search = run_method("gig", NULL, (Task){sample, .seed = seed}, limits);
        assert_int_equal(search_result(search)->errors, 0);
        compact += search_result(search)->states <= 3;
    }
    assert_in_range(compact, 10, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characteristic_samples_give_back_the_target),
        cmocka_unit_test(one_sequence_of_a_million_steps_is_folded),
        cmocka_unit_test(thousands_of_inputs_need_no_table_for_each_node),
        cmocka_unit_test(answers_are_consistent_within_any_budget_and_ignore_the_order_of_lines),
        cmocka_unit_test(a_signal_leaves_a_consistent_machine),
        cmocka_unit_test(contradictions_go_to_the_majority_and_prove_nothing),
        cmocka_unit_test(gig_evolves_small_machines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
