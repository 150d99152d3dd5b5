#include "support/test.h"

#include "automata/compare.h"
#include "automata/draw_sample.h"
#include "automata/guesses.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/evolve/consensus/consensus.h"
#include "learn/evolve/consensus/rewiring.h"
#include "learn/evolve/evolve.h"
#include "learn/evolve/gibbs/quotient.h"
#include "learn/evolve/habit.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/patience.h"
#include "learn/evolve/regularity.h"
#include "learn/evolve/scheduler.h"
#include "support/learning.h"

#include <math.h>

typedef struct {
    Machine *target;
    Sample *sample;
} Problem;

static Problem problem_new(Kind kind, uint32_t states, uint32_t inputs, SampleShape shape, uint64_t seed)
{
    Random random = {seed};
    Machine *target = random_machine(kind, states, inputs, 2, &random, NULL);
    return (Problem){target, draw_sample(target, &shape, &random, NULL)};
}

static void problem_clear(Problem *problem)
{
    machine_free(problem->target);
    sample_free(problem->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Problem, problem_clear)

static SampleShape walks(uint32_t count)
{
    return (SampleShape){DESIGN_RANDOM, count, 30};
}

static uint32_t states_by(const char *method, const char *settings, const Sample *sample, SearchLimits limits)
{
    g_autoptr(Search) search = run_method(method, settings, (Task){sample}, limits);
    assert_int_equal(simulate_errors(search_result(search)->answer, sample).wrong_outputs, 0);
    return search_result(search)->states;
}

/* Random words may well miss a DFA's shortest ones, so there it need only be as small and nearly always
 * right. */
static void assert_recovers(const Problem *problem, const SearchResult *result)
{
    assert_int_equal(result->states, problem->target->states);
    g_autoptr(Sample) fresh = draw_test_set(problem->target, &(Random){1});
    if (problem->target->kind == KIND_DFA)
        assert_true(simulate_accuracy(result->answer, fresh) > 0.995);
    else
        assert_null(machine_distinguish(problem->target, result->answer));
}

TEST(answers_are_consistent_and_never_larger_than_by_merging)
{
    const char *const settings[] = {NULL, "remerge=false", "regrow=false", "population=3",
                                    "remerge=false regrow=false"};
    for (uint64_t seed = 0; seed < 150; seed++) {
        Random random = {seed};
        SampleRecipe recipe = {seed % 3,
                               1 + seed % 11,
                               seed % 7 ? 1 + seed % 4 : 24,
                               seed % 3 == KIND_DFA ? 2 : 3,
                               1 + seed % 23,
                               seed % 19,
                               seed % 2 ? 0.4 : 0};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random);
        uint32_t states =
            states_by("evolve", settings[seed % 5], sample, (SearchLimits){.evaluations = 30000});
        /* From accepted words alone, one state would say nothing. */
        if (sample_is_positive(sample))
            continue;
        assert_true(states <= states_by("edsm", NULL, sample, (SearchLimits){0}));
        assert_true(states <= states_by("rpni", NULL, sample, (SearchLimits){0}));
    }
}

TEST(on_small_samples_it_ends_by_itself_at_the_minimum)
{
    uint32_t beaten = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Random random = {seed};
        g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){seed % 3, 7, 2, 2, 8, 14, 0.2}, &random);
        uint32_t minimum = states_by("exact", "upper_bound=edsm", sample, (SearchLimits){0});
        g_autoptr(Search) search = run_method("evolve", NULL, (Task){sample}, (SearchLimits){0});
        assert_int_equal(search_result(search)->states, minimum);
        assert_in_range(search_result(search)->lower_bound, 1, minimum);
        beaten += states_by("edsm", NULL, sample, (SearchLimits){0}) > minimum;
    }
    assert_true(beaten >= 3);
}

static void assert_compact_where_edsm_is_not(const Problem *problem, const char *settings)
{
    SearchLimits limits = {.evaluations = 1000000000, .goal_states = problem->target->states};
    assert_true(states_by("edsm", NULL, problem->sample, limits) > 5 * limits.goal_states / 4);
    assert_in_range(states_by("evolve", settings, problem->sample, limits), 1, limits.goal_states);
}

TEST(each_mutation_solves_thin_samples)
{
    g_auto(Problem) traces = problem_new(KIND_MEALY, 128, 2, walks(160), 1);
    assert_compact_where_edsm_is_not(&traces, NULL);
    assert_compact_where_edsm_is_not(&traces, "regrow=false");
    g_auto(Problem) words = problem_new(KIND_DFA, 32, 2, (SampleShape){DESIGN_RANDOM, 607, NONE, true}, 2);
    assert_compact_where_edsm_is_not(&words, NULL);
    assert_compact_where_edsm_is_not(&words, "remerge=false");
}

TEST(a_core_with_a_few_wrong_merges_is_finished)
{
    g_autoptr(Machine) target =
        random_machine(KIND_DFA, 128, 2, 2, &(Random){random_seed_from_text(502, "machine")}, NULL);
    g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 3800, NONE},
                                           &(Random){random_seed_from_text(502, "sample")}, NULL);
    SearchLimits limits = {.evaluations = 30000000, .goal_states = target->states};
    assert_in_range(states_by("evolve", NULL, sample, limits), 1, target->states);
}

TEST(unlabelled_words_among_the_labelled_are_followed)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        g_auto(Problem) problem = problem_new(KIND_DFA, 12, 8, (SampleShape){DESIGN_RANDOM, 60, 4}, seed);
        Sample *sample = problem.sample;
        for (uint32_t word = 0; word < sample->sequences; word += 3)
            *sample_output_at(sample, word, sample_length(sample, word)) = NONE;
        assert_true(states_by("evolve", NULL, sample, (SearchLimits){.evaluations = 500000}) <=
                    states_by("edsm", NULL, sample, (SearchLimits){0}));
    }
}

TEST(characteristic_and_rich_samples_give_the_target_at_once)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        SampleShape shape =
            seed % 2 ? (SampleShape){DESIGN_CHARACTERISTIC} : (SampleShape){DESIGN_RANDOM, 1500, 12};
        g_auto(Problem) problem = problem_new(seed % 3, seed % 2 ? 32 : 8, 2, shape, seed);
        g_autoptr(Search) search = run_method("evolve", NULL, (Task){problem.sample}, (SearchLimits){0});
        assert_recovers(&problem, search_result(search));
        assert_in_range(search_result(search)->evaluations, 1, 1000000);
    }
}

TEST(a_characteristic_sample_is_proven_minimal_at_once)
{
    g_auto(Problem) problem = problem_new(KIND_MEALY, 600, 2, (SampleShape){DESIGN_CHARACTERISTIC}, 1);
    g_autoptr(Search) search =
        run_method("evolve", NULL, (Task){problem.sample}, (SearchLimits){.evaluations = 20000000});
    assert_int_equal(search_result(search)->lower_bound, 600);
    assert_in_range(search_result(search)->evaluations, 1, 2000000);
}

TEST(a_rich_sample_does_not_end_the_search_a_state_too_high)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        g_auto(Problem) problem = problem_new(KIND_DFA, 3, 2, (SampleShape){DESIGN_RANDOM, 600, 12}, seed);
        assert_in_range(states_by("evolve", NULL, problem.sample, (SearchLimits){0}), 1, 3);
    }
}

TEST(threads_do_not_change_the_answer_under_a_budget_of_evaluations)
{
    for (uint64_t seed = 0; seed < 14; seed++) {
        SampleShape shape = {DESIGN_RANDOM, 10 + 3 * seed, 30, .noise = seed % 4 == 3 ? 0.03 : 0};
        bool words = seed >= 12;
        shape = words ? (SampleShape){DESIGN_RANDOM, 300, NONE} : shape;
        g_auto(Problem) problem =
            problem_new(words ? KIND_DFA : seed % 2, 24, seed == 6 ? 20 : 2, shape, seed);
        SearchLimits limits = {.evaluations = words ? 2000000 : 7 + seed * seed * 5000};
        Task task = {problem.sample, .noise = shape.noise, .seed = seed, .jobs = 1};
        g_autoptr(Search) alone = run_method("evolve", NULL, task, limits);
        task.jobs = 2 + seed % 5;
        g_autoptr(Search) together = run_method("evolve", NULL, task, limits);
        assert_same_tables(search_result(alone)->answer, search_result(together)->answer);
        assert_int_equal(search_result(alone)->evaluations, search_result(together)->evaluations);
        assert_true(search_result(alone)->evaluations <= limits.evaluations);
    }
}

TEST(wrong_outputs_do_not_inflate_the_machine)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Kind kind = seed % 3;
        SampleShape shape = {DESIGN_RANDOM, kind == KIND_DFA ? 2000 : 150, 14,
                             .noise = seed < 3 ? 0.1 : 0.01};
        g_auto(Problem) problem = problem_new(kind, 8, 2, shape, seed);
        SearchLimits limits = {.tolerated_errors = search_tolerance(problem.sample, shape.noise)};
        g_autoptr(Search) search =
            run_method("evolve", NULL, (Task){problem.sample, .noise = shape.noise}, limits);
        assert_recovers(&problem, search_result(search));
    }
}

static uint64_t patience_for(const SampleTree *tree, const Machine *machine, uint64_t tolerated_errors)
{
    g_autoptr(Individual) individual = individual_new(tree, machine_copy(machine));
    return patience_with(&(Space){.tree = tree, .tolerated_errors = tolerated_errors}, individual, true, 0);
}

TEST(even_noise_ends_the_search_soon_and_too_many_or_crowded_errors_do_not)
{
    g_auto(Problem) problem =
        problem_new(KIND_MEALY, 12, 2, (SampleShape){DESIGN_RANDOM, 1000, 30, .noise = 0.05}, 1);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(problem.sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, problem.sample, 0.05);
    SearchLimits limits = {.tolerated_errors = search_tolerance(problem.sample, 0.05)};
    g_autoptr(Search) told = run_method("evolve", NULL, (Task){problem.sample, .noise = 0.05}, limits);
    assert_recovers(&problem, search_result(told));
    assert_in_range(patience_for(tree, problem.target, search_tolerance(problem.sample, 0.05)), 0,
                    LEAST_PATIENCE / 4);
    assert_true(patience_for(tree, problem.target, search_tolerance(problem.sample, 0.04)) >=
                PATIENCE_IF_WEAK);
    for (size_t transition = 0; transition < machine_transitions(problem.target); transition++) {
        g_autoptr(Machine) wrong = machine_copy(problem.target);
        wrong->next[transition] = (wrong->next[transition] + 1) % wrong->states;
        assert_true(patience_for(tree, wrong, UINT64_MAX) >= LEAST_PATIENCE);
    }
}

TEST(a_budget_ends_the_search_when_no_part_can_make_a_machine)
{
    g_auto(Problem) problem = problem_new(KIND_DFA, 8, 2, (SampleShape){DESIGN_RANDOM, 100, NONE}, 1);
    assert_true(states_by("evolve", "merge=false remerge=false regrow=false", problem.sample,
                          (SearchLimits){.evaluations = 100}) > 1);
}

TEST(a_signal_leaves_a_consistent_answer)
{
    g_auto(Problem) problem = problem_new(KIND_MEALY, 64, 2, walks(20), 1);
    atomic_int signal = 2;
    g_autoptr(Search) search =
        run_method("evolve", NULL, (Task){problem.sample}, (SearchLimits){.signal = &signal});
    assert_int_equal(search_result(search)->errors, 0);
    assert_int_equal(search_result(search)->evaluations, 0);
}

/* Each state reads one input bit of five, and only the last has another output. */
static Machine *combination_lock(void)
{
    g_autoptr(Alphabet) inputs = alphabet_numbered(32), outputs = alphabet_numbered(2);
    Machine *lock = machine_new(KIND_MEALY, 5, inputs, outputs);
    for (uint32_t state = 0; state < 5; state++)
        for (uint32_t input = 0; input < 32; input++) {
            lock->next[state * 32 + input] = input >> state & 1 ? (state + 1) % 5 : state % 2 ? 0 : state;
            lock->output[state * 32 + input] = state == 4;
        }
    return lock;
}

TEST(many_inputs_do_not_hide_a_small_machine)
{
    g_autoptr(Machine) lock = combination_lock();
    g_autoptr(Sample) traces = draw_sample(lock, &(SampleShape){DESIGN_RANDOM, 20, 250}, &(Random){1}, NULL);
    assert_int_equal(
        states_by("evolve", NULL, traces, (SearchLimits){.evaluations = 100000000, .goal_states = 5}), 5);
    g_auto(Problem) words = problem_new(KIND_DFA, 3, 8, (SampleShape){DESIGN_RANDOM, 400, 12}, 1);
    assert_compact_where_edsm_is_not(&words, NULL);
}

TEST(a_regular_machine_costs_less_than_a_random_one)
{
    g_autoptr(Machine) lock = combination_lock();
    g_autoptr(Machine) random = random_machine(KIND_MEALY, 5, 32, 2, &(Random){1}, NULL);
    /* No code beats a coin for each output and a die for each target, bar the numbering of the states. */
    Bits plain = (Bits)(BIT * 160 * (1 + log2(5)));
    assert_true(regularity_cost(random) > plain - (Bits)15 * BIT);
    assert_true(regularity_cost(lock) < plain / 2);
}

TEST(work_follows_the_shares_and_what_pays)
{
    g_auto(Problem) problem = problem_new(KIND_MEALY, 8, 2, walks(10), 1);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(problem.sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, problem.sample, 0);
    g_autoptr(Settings) settings = method_settings(&evolve_method);
    settings_set(settings, "merge", "false", NULL);
    Space space = {&(Task){problem.sample, settings}, tree, .regrows = true};
    uint32_t plain = 0, lucky = 0;
    for (uint32_t i = 0; i < OPERATORS; i++) {
        plain = operators[i].take_turn == mutate_by_remerging ? i : plain;
        lucky = operators[i].take_turn == mutate_by_joining ? i : lucky;
    }
    for (int pays = 0; pays < 2; pays++) {
        Scheduler scheduler;
        scheduler_init(&scheduler, &space, 1);
        /* A round is a large part of an account, so their ratio swings. */
        double got = 0;
        for (int rounds = 0; rounds < 300; rounds++) {
            Round round = scheduler_choose(&scheduler, STANDING_EXPLAINED);
            scheduler_charge(&scheduler, STANDING_EXPLAINED, round.index, round.quota,
                             pays && round.index == lucky ? (double)round.quota : 0);
            if (rounds >= 100)
                got +=
                    (double)scheduler.accounts[lucky].spent / (double)scheduler.accounts[plain].spent / 200;
        }
        double due = (pays ? MOST_BOOST : 1.0) * operators[lucky].share[STANDING_EXPLAINED] /
                     operators[plain].share[STANDING_EXPLAINED];
        assert_true(got > due / 1.3 && got < due * 1.3);
    }
}

TEST(unseen_transitions_follow_similar_states_and_inputs)
{
    g_autoptr(Alphabet) symbols = alphabet_numbered(4);
    g_autoptr(Machine) known = machine_new(KIND_MEALY, 3, symbols, symbols);
    /* Input 3 resets the machine, and state 2 is a sink. */
    const uint32_t next[] = {1, 0, 2, 0, 2, 1, 0, NONE, 2, 2, 2, NONE};
    const uint32_t output[] = {0, 1, 1, 2, 0, 1, 1, NONE, 3, 3, 3, NONE};
    for (size_t transition = 0; transition < G_N_ELEMENTS(next); transition++) {
        known->next[transition] = next[transition];
        known->output[transition] = output[transition];
    }
    g_autoptr(Machine) guessed = machine_with_guesses(known);
    assert_int_equal(guessed->output[7], 2);
    assert_int_equal(guessed->output[11], 3);
    assert_int_equal(guessed->next[11], 2);
    assert_memory_equal(guessed->next, next, 7 * sizeof *next);
}

/* Whether some choice of outputs makes the table consistent. */
static bool can_be_labelled(const SampleTree *tree, const Machine *machine)
{
    g_autoptr(Quotient) quotient = quotient_new(tree);
    return quotient_load(quotient, machine);
}

TEST(rewiring_lists_exactly_the_consistent_targets)
{
    uint32_t alternatives = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        g_auto(Problem) problem = problem_new(
            seed % 3, 16, 2, (SampleShape){DESIGN_RANDOM, seed % 3 == KIND_DFA ? 40 : 6, 9}, seed);
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(problem.sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, problem.sample, 0);
        g_autoptr(Rewiring) rewiring = rewiring_new(tree, problem.target);
        Random random = {seed};
        for (int round = 0; round < 40; round++) {
            uint32_t transition = random_below(&random, 32), listed = 0;
            Rewire options[16];
            uint32_t count = rewiring_options(rewiring, transition, options);
            g_autoptr(Machine) changed = machine_copy(rewiring->machine);
            for (uint32_t state = 0; state < 16; state++) {
                changed->next[transition] = state;
                if (can_be_labelled(tree, changed))
                    assert_int_equal(options[listed++].target, state);
            }
            assert_int_equal(count, listed);
            alternatives += count > 1 && count < 16;
            rewiring_set(rewiring, transition, options[random_below(&random, count)].target);
            assert_int_equal(simulate_errors(rewiring->machine, problem.sample).wrong_outputs, 0);
        }
    }
    assert_true(alternatives > 50);
}

/* A machine that the sample cannot tell from the target. */
static Machine *wander(const SampleTree *tree, const Machine *target, Random *random)
{
    g_autoptr(Rewiring) rewiring = rewiring_new(tree, target);
    g_autofree Rewire *options = g_new(Rewire, target->states);
    for (uint32_t move = 0; move < 8 * machine_transitions(target); move++) {
        uint32_t transition = move % machine_transitions(target);
        uint32_t count = rewiring_options(rewiring, transition, options);
        rewiring_set(rewiring, transition, options[random_below(random, count)].target);
    }
    return machine_copy(rewiring->machine);
}

TEST(the_consensus_makes_fewer_errors_than_its_starting_point)
{
    double before = 0, after = 0;
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    for (uint64_t seed = 0; seed < 80; seed++) {
        g_auto(Problem) problem = problem_new(KIND_DFA, 16, 2, (SampleShape){DESIGN_RANDOM, 100, NONE}, seed);
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(problem.sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, problem.sample, 0);
        Random random = {seed};
        g_autoptr(Individual) peer = individual_new(tree, wander(tree, problem.target, &random));
        g_autoptr(Machine) central = consensus_find(tree, problem.sample, &(ConsensusPlan){&peer, 1, 3000000},
                                                    &random, &(Meter){search});
        if (!central)
            continue;
        assert_int_equal(simulate_errors(central, problem.sample).wrong_outputs, 0);
        g_autoptr(Sample) fresh = draw_test_set(problem.target, &random);
        before += 1 - simulate_accuracy(peer->machine, fresh);
        after += 1 - simulate_accuracy(central, fresh);
    }
    assert_true(after < 0.95 * before);
}

TEST(few_long_sequences_are_enough)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        SampleShape shape = {DESIGN_RANDOM, 1 + seed / 2, 4000};
        g_auto(Problem) problem = problem_new(seed % 2 ? KIND_MOORE : KIND_MEALY, 16, 2, shape, seed);
        SearchLimits limits = {.evaluations = 100000000, .goal_states = 16};
        assert_in_range(states_by("evolve", "population=1", problem.sample, limits), 1, 16);
        assert_in_range(states_by("evolve", "population=1 soften=false", problem.sample, limits), 1, 16);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_consistent_and_never_larger_than_by_merging),
        cmocka_unit_test(on_small_samples_it_ends_by_itself_at_the_minimum),
        cmocka_unit_test(each_mutation_solves_thin_samples),
        cmocka_unit_test(a_core_with_a_few_wrong_merges_is_finished),
        cmocka_unit_test(unlabelled_words_among_the_labelled_are_followed),
        cmocka_unit_test(characteristic_and_rich_samples_give_the_target_at_once),
        cmocka_unit_test(a_characteristic_sample_is_proven_minimal_at_once),
        cmocka_unit_test(a_rich_sample_does_not_end_the_search_a_state_too_high),
        cmocka_unit_test(threads_do_not_change_the_answer_under_a_budget_of_evaluations),
        cmocka_unit_test(few_long_sequences_are_enough),
        cmocka_unit_test(wrong_outputs_do_not_inflate_the_machine),
        cmocka_unit_test(even_noise_ends_the_search_soon_and_too_many_or_crowded_errors_do_not),
        cmocka_unit_test(a_budget_ends_the_search_when_no_part_can_make_a_machine),
        cmocka_unit_test(a_signal_leaves_a_consistent_answer),
        cmocka_unit_test(many_inputs_do_not_hide_a_small_machine),
        cmocka_unit_test(a_regular_machine_costs_less_than_a_random_one),
        cmocka_unit_test(work_follows_the_shares_and_what_pays),
        cmocka_unit_test(unseen_transitions_follow_similar_states_and_inputs),
        cmocka_unit_test(rewiring_lists_exactly_the_consistent_targets),
        cmocka_unit_test(the_consensus_makes_fewer_errors_than_its_starting_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
