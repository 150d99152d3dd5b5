#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/join.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "base/portable_log.h"
#include "learn/soft/training.h"
#include "support/learning.h"

#include <math.h>

TEST(portable_logarithms_agree_with_libm)
{
    for (int power = -30; power < 90; power++) {
        double value = pow(1.37, power);
        assert_true(fabs(portable_log2(value) - log2(value)) < 1e-9);
        double expected = lgamma(value) / M_LN2;
        assert_true(fabs(portable_log2_gamma(value) - expected) < 1e-8 * (1 + fabs(expected)));
    }
}

/* The chance of a window's outputs from `position` on, summed over every path. */
static double chance_by_paths(const Weights *weights, const TraceWindow *window, uint32_t position,
                              uint32_t state)
{
    size_t states = weights->states;
    double later = position == window->steps;
    for (uint32_t target = 0; position < window->steps && target < states; target++)
        later += weights->next[(window->input[position] * states + state) * states + target] *
                 chance_by_paths(weights, window, position + 1, target);
    return weights->output[window->label[position] * states + state] * later;
}

TEST(the_expectation_agrees_with_a_sum_over_paths)
{
    for (uint64_t seed = 0; seed < 9; seed++) {
        Random random = {seed};
        g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){seed % 3, 4, 3, 2, 20, 4, 0.2}, &random);
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        g_autoptr(Weights) weights = weights_new(tree, SOFT_LANES, &random);
        g_autoptr(Windows) windows = windows_new(tree);
        g_auto(Expectation) expectation;
        expectation_init(&expectation, weights->states);
        double loss = 0, steps = 0, uses = 0;
        for (uint32_t i = 0; i < windows->count; i++) {
            TraceWindow window;
            windows_deal(windows, &random, &window);
            expectation_add(&expectation, weights, &window);
            loss -= log2(chance_by_paths(weights, &window, 0, 0));
            steps += window.steps;
        }
        for (size_t at = 0; at < weights->rows * weights->states; at++)
            uses += weights->next[at] * weights->next_slope[at];
        /* Only states of negligible chance are left out. */
        assert_true(fabs(expectation.loss - loss) < 0.01 * steps);
        assert_true(fabs(uses - steps) < 0.01 * steps);
    }
}

TEST(vector_and_plain_code_agree_to_the_last_bit)
{
    for (uint32_t states = 8; states <= 48; states += 8) {
        g_autoptr(Sample) sample =
            cook_sample(&(SampleRecipe){states % 3, 9, 3, 2, 30, 300}, &(Random){states});
        g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
        g_autoptr(Weights) fast = weights_new(tree, states, &(Random){1});
        g_autoptr(Weights) plain = weights_new(tree, states, &(Random){1});
        g_autoptr(Windows) windows = windows_new(tree);
        g_auto(Expectation) expectation;
        expectation_init(&expectation, states);
        for (uint64_t update = 0; update < 10; update++) {
            TraceWindow window;
            windows_deal(windows, &(Random){update}, &window);
            expectation_add(&expectation, fast, &window);
            expectation_add_plain(&expectation, plain, &window);
            weights_update(fast, SOFT_MEMORY, update % 2);
            weights_update(plain, SOFT_MEMORY, update % 2);
        }
        assert_memory_equal(fast->next, plain->next, fast->rows * states * sizeof *fast->next);
    }
}

TEST(joining_keeps_what_is_defined_and_removes_copies)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed};
        g_autoptr(Machine) target = random_machine(seed % 2, 6, 3, 2, &random, NULL);
        g_autoptr(Machine) doubled = machine_new(target->kind, 12, target->inputs, target->outputs);
        for (size_t slot = 0; slot < machine_slots(doubled); slot++)
            doubled->output[slot] = target->output[slot % machine_slots(target)];
        for (size_t transition = 0; transition < 36; transition++)
            if (seed < 30 || !transition || random_below(&random, 4))
                doubled->next[transition] = target->next[transition % 18] + 6 * random_below(&random, 2);
        g_autoptr(Machine) joined = machine_join_compatible(doubled);
        g_autoptr(Sample) walks = draw_sample(doubled, &(SampleShape){DESIGN_RANDOM, 50, 20}, &random, NULL);
        assert_int_equal(simulate_errors(joined, walks).wrong_outputs, 0);
        assert_in_range(joined->states, 1, seed < 30 ? 6 : 12);
    }
}

TEST(wide_noisy_and_long_samples_give_the_target)
{
    const struct {
        Kind kind;
        uint32_t states, inputs;
        SampleShape shape;
    } cases[] = {
        {KIND_MEALY, 5, 30, {DESIGN_RANDOM, 200, 30}},
        {KIND_MOORE, 6, 8, {DESIGN_RANDOM, 200, 30, .noise = 0.01}},
        {KIND_MEALY, 8, 4, {DESIGN_RANDOM, 1, 3000, .noise = 0.002}},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        Random random = {i / 2};
        const SampleShape *shape = &cases[i / 2].shape;
        g_autoptr(Machine) target =
            random_machine(cases[i / 2].kind, cases[i / 2].states, cases[i / 2].inputs, 2, &random, NULL);
        g_autoptr(Sample) sample = draw_sample(target, shape, &random, NULL);
        SearchLimits limits = {.goal_states = target->states,
                               .tolerated_errors = search_tolerance(sample, shape->noise)};
        g_autoptr(Search) search =
            run_method(i % 2 ? "soft" : "evolve", NULL, (Task){sample, .noise = shape->noise}, limits);
        assert_int_equal(search_result(search)->states, target->states);
        assert_true(search_result(search)->errors <= simulate_errors(target, sample).wrong_outputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portable_logarithms_agree_with_libm),
        cmocka_unit_test(the_expectation_agrees_with_a_sum_over_paths),
        cmocka_unit_test(vector_and_plain_code_agree_to_the_last_bit),
        cmocka_unit_test(joining_keeps_what_is_defined_and_removes_copies),
        cmocka_unit_test(wide_noisy_and_long_samples_give_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
