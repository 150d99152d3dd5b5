#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/ga/kernel/scorer.h"
#include "learn/ga/registry.h"
#include "support/learning.h"

static const char *const methods[] = {"ga", "reference", "holland", "hill-climb", "anneal"};

static Sample *sample_of(Kind kind, uint32_t states, uint32_t sequences, double noise)
{
    Random random = {states};
    g_autoptr(Machine) target = random_machine(kind, states, 2, 2, &random, NULL);
    SampleShape shape = {.sequences = sequences, .length = kind == KIND_DFA ? 9 : 20, .noise = noise};
    return draw_sample(target, &shape, &random, NULL);
}

/* `command` is a method's name and its assignments, between blanks. */
static Search *run(const char *command, Task task, uint64_t evaluations)
{
    g_auto(GStrv) words = g_strsplit(command, " ", 2);
    SearchLimits limits = {
        .evaluations = evaluations,
        .goal_states = task.max_states,
        .max_states = task.max_states,
        .tolerated_errors = search_tolerance(task.sample, task.noise),
    };
    Search *search = run_method(words[0], words[1], task, limits);
    assert_non_null(search_result(search)->answer);
    return search;
}

static void assert_solves(const char *command, Task task, uint32_t most_states)
{
    g_autoptr(Search) search = run(command, task, 3000000);
    const SearchResult *result = search_result(search);
    if (simulate_errors(result->answer, task.sample).wrong_outputs || result->states > most_states)
        fail_msg("'%s' gave a %s of %u states with %u errors", command, kind_name(task.sample->kind),
                 result->states, (unsigned)result->errors);
}

static void assert_same_run(const Search *one, const Search *other)
{
    assert_int_equal(search_result(one)->evaluations, search_result(other)->evaluations);
    assert_same_tables(search_result(one)->answer, search_result(other)->answer);
}

TEST(every_combination_of_parts_learns_every_kind)
{
    for (Kind kind = 0; kind_name(kind); kind++) {
        g_autoptr(Sample) sample = sample_of(kind, 3, kind == KIND_DFA ? 40 : 6, 0);
        Task task = {sample, .max_states = 5};
        for (size_t encoding = 0; encoding_name(encoding); encoding++)
            for (size_t fitness = 0; fitness_name(fitness); fitness++) {
                g_autofree char *parts =
                    g_strdup_printf("encoding=%s fitness=%s", encoding_name(encoding), fitness_name(fitness));
                for (size_t crossover = 0; crossover_name(crossover); crossover++) {
                    g_autofree char *command =
                        g_strdup_printf("ga %s crossover=%s selection=%s", parts, crossover_name(crossover),
                                        selection_name((fitness + crossover) % 3));
                    assert_solves(command, task, 5);
                }
                g_autofree char *climb = g_strconcat("hill-climb ", parts, NULL);
                g_autofree char *anneal = g_strconcat("anneal ", parts, NULL);
                assert_solves(climb, task, 5);
                assert_solves(anneal, task, 5);
            }
        assert_solves("ga encoding=canonical merge_equivalent=true", task, 5);
    }
}

TEST(finds_the_size_without_a_bound_or_under_a_huge_one)
{
    g_autoptr(Sample) sample = sample_of(KIND_MEALY, 5, 15, 0);
    assert_solves("ga", (Task){sample}, 5);
    assert_solves("anneal", (Task){sample}, 5);
    assert_solves("ga", (Task){sample, .max_states = 5000}, 12);
}

TEST(spends_exactly_its_budget_and_keeps_the_bound)
{
    g_autoptr(Sample) sample = sample_of(KIND_MEALY, 60, 30, 0);
    const uint32_t budgets[] = {1, 99, 1234}, bounds[] = {1, 3, 100};
    for (size_t method = 0; method < G_N_ELEMENTS(methods); method++)
        for (size_t i = 0; i < 9; i++) {
            Task task = {sample, .max_states = bounds[i / 3], .jobs = 1 + i % 2};
            g_autoptr(Search) search = run(methods[method], task, budgets[i % 3]);
            assert_int_equal(search_result(search)->evaluations, budgets[i % 3]);
            assert_in_range(search_result(search)->states, 1, task.max_states);
            assert_true(search_result(search)->progress->len > 0);
        }
}

TEST(threads_change_nothing)
{
    g_autoptr(Sample) small = sample_of(KIND_MEALY, 7, 8, 0);
    const char *const commands[] = {"ga restart_after=3", "hill-climb restart_after=100", "anneal sweeps=2"};
    for (uint32_t seed = 0; seed < 36; seed++) {
        Task task = {small, .max_states = seed % 2 ? 9 : 0, .seed = seed, .jobs = 1};
        g_autoptr(Search) alone = run(commands[seed % 3], task, 300 + 37 * seed * seed / 3);
        task.jobs = 3;
        g_autoptr(Search) together = run(commands[seed % 3], task, 300 + 37 * seed * seed / 3);
        assert_same_run(alone, together);
    }
    g_autoptr(Sample) large = sample_of(KIND_MEALY, 9, 13200, 0);
    g_autoptr(Search) alone = run("reference", (Task){large, .max_states = 9, .jobs = 1}, 555);
    g_autoptr(Search) together = run("reference", (Task){large, .max_states = 9, .jobs = 3}, 555);
    assert_same_run(alone, together);
}

TEST(kernels_change_nothing)
{
    g_autoptr(Sample) sample = sample_of(KIND_MOORE, 9, 20, 0);
    const char *const commands[] = {"ga", "reference", "hill-climb encoding=canonical", "anneal sweeps=5"};
    for (size_t method = 0; method < G_N_ELEMENTS(commands); method++) {
        Task task = {sample, .max_states = 7};
        g_autoptr(Search) chosen = run(commands[method], task, 3000);
        for (size_t kernel = 0; kernel_at(kernel); kernel++) {
            g_setenv("FSMBENCH_KERNEL", kernel_at(kernel)->name, true);
            g_autoptr(Search) forced = run(commands[method], task, 3000);
            assert_same_run(chosen, forced);
        }
        g_unsetenv("FSMBENCH_KERNEL");
    }
}

TEST(noise_does_not_inflate_the_machine)
{
    g_autoptr(Sample) noisy = sample_of(KIND_MEALY, 4, 100, 0.05);
    g_autoptr(Machine) target = random_machine(KIND_MEALY, 4, 2, 2, &(Random){4}, NULL);
    g_autoptr(Search) search = run("ga", (Task){noisy, .noise = 0.05}, 500000);
    assert_int_equal(search_result(search)->states, 4);
    assert_int_equal(search_result(search)->errors, simulate_errors(target, noisy).wrong_outputs);
}

TEST(overstated_noise_does_not_deflate_it)
{
    g_autoptr(Sample) sample = sample_of(KIND_MEALY, 4, 100, 0);
    g_autoptr(Search) search = run("ga", (Task){sample, .noise = 0.3}, 500000);
    assert_int_equal(search_result(search)->states, 4);
    assert_int_equal(search_result(search)->errors, 0);
}

TEST(a_bounded_run_without_a_goal_uses_its_whole_budget)
{
    g_autoptr(Sample) sample = sample_of(KIND_MEALY, 3, 6, 0);
    SearchLimits limits = {.evaluations = 100000, .max_states = 5};
    g_autoptr(Search) search = run_method("ga", "restart_after=2", (Task){sample, .max_states = 5}, limits);
    assert_int_equal(search_result(search)->states, 3);
    assert_int_equal(search_result(search)->evaluations, 100000);
}

TEST(a_sample_that_says_nothing_gives_one_state)
{
    g_autoptr(Alphabet) inputs = alphabet_numbered(0);
    g_autoptr(Alphabet) outputs = alphabet_numbered(2);
    for (Kind kind = 0; kind_name(kind); kind++) {
        g_autoptr(Sample) sample = sample_new(kind, inputs, outputs);
        sample_add_sequence(sample, kind == KIND_DFA ? ACCEPT : NONE, 0);
        for (size_t method = 0; method < G_N_ELEMENTS(methods); method++)
            assert_solves(methods[method], (Task){sample}, 1);
    }
}

TEST(impossible_settings_are_refused)
{
    const char *const cases[][2] = {{"elites=5000", "less than"}, {"merge_equivalent=true", "canonical"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = shell("echo a/0 | bench infer - --method ga --set %s", cases[i][0]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, cases[i][1]);
    }
    g_autoptr(Outcome) outcome = shell("echo a/0 | FSMBENCH_KERNEL=mmx bench infer - --method ga");
    assert_status(outcome, 2);
    assert_contains(outcome->err, "plain, baseline");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_of_parts_learns_every_kind),
        cmocka_unit_test(finds_the_size_without_a_bound_or_under_a_huge_one),
        cmocka_unit_test(spends_exactly_its_budget_and_keeps_the_bound),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(kernels_change_nothing),
        cmocka_unit_test(noise_does_not_inflate_the_machine),
        cmocka_unit_test(overstated_noise_does_not_deflate_it),
        cmocka_unit_test(a_bounded_run_without_a_goal_uses_its_whole_budget),
        cmocka_unit_test(a_sample_that_says_nothing_gives_one_state),
        cmocka_unit_test(impossible_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
