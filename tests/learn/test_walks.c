#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/forest_fire.h"
#include "automata/guesses.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/walks/near_misses.h"
#include "learn/evolve/walks/soft_walks.h"
#include "learn/evolve/walks/walk_guesses.h"
#include "learn/evolve/walks/walks.h"
#include "support/learning.h"

#include <math.h>

typedef struct {
    Machine *target;
    Sample *sample, *tests;
} Words;

static void words_clear(Words *words)
{
    machine_free(words->target);
    sample_free(words->sample);
    sample_free(words->tests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static Words draw_words(uint64_t seed, double sparsity, bool accepted_only)
{
    Random random = {seed};
    Words words = {forest_fire_dfa(25, 10, &random, NULL)};
    g_autoptr(Sample) all = draw_sample_with_tests(
        words.target, &(SampleShape){DESIGN_STAMINA, .sparsity = sparsity}, &random, &words.tests, NULL);
    g_autofree uint32_t *kept = g_new(uint32_t, all->sequences);
    uint32_t count = 0;
    for (uint32_t word = 0; word < all->sequences; word++)
        if (!accepted_only || sample_label(all, word) == ACCEPT)
            kept[count++] = word;
    words.sample = sample_select(all, kept, count);
    return words;
}

typedef struct {
    PrefixTree *prefixes;
    SampleTree *tree;
    Walks *walks;
    Individual *first;
} Estimate;

static Estimate estimate_of(const Sample *sample)
{
    Estimate estimate = {prefix_tree_new(sample, NULL)};
    estimate.tree = sample_tree_new(estimate.prefixes, sample, 0);
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    estimate.walks = walks_estimate(estimate.tree, &estimate.first, &(Meter){search});
    return estimate;
}

static void estimate_clear(Estimate *estimate)
{
    individual_unref(estimate->first);
    walks_free(estimate->walks);
    sample_tree_free(estimate->tree);
    prefix_tree_free(estimate->prefixes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Estimate, estimate_clear)

TEST(savings_add_up_and_decisions_can_be_undone)
{
    g_auto(Words) words = draw_words(1, 5, true);
    g_auto(Estimate) estimate = estimate_of(words.sample);
    g_autoptr(WalkFold) fold = walk_fold_new(estimate.walks, true);
    walk_fold_reset(fold, 0);
    Bits bare = 0;
    for (uint32_t node = 0; node < estimate.prefixes->nodes; node++)
        bare += walk_fold_node_cost(fold, node);
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Bits cost = bare;
        uint32_t decisions = 0;
        for (uint32_t edge = 0, source = 0; (edge = walk_fold_busiest(fold, &source)); decisions++) {
            Outlook outlook = walk_fold_survey(fold, source, edge);
            bool promotes = fold->states < 30 && random_below(&random, 2);
            uint32_t state = promotes ? fold->states : random_below(&random, fold->states);
            Bits naming = habits_cost(fold->habits, state);
            Bits saving = walk_fold_decide(fold, source, edge, promotes ? PROMOTE : state);
            cost -= saving + naming;
            for (uint32_t i = 0; i < outlook.merge_count; i++)
                if (outlook.merges[i].state == state)
                    assert_int_equal(outlook.merges[i].evidence, saving + (Bits)NEW_STATE_BITS * BIT);
        }
        for (uint32_t state = 0; state < fold->states; state++)
            cost -= walk_fold_node_cost(fold, fold->node_of[state]);
        assert_int_equal(cost, 0);
        g_autoptr(Machine) machine = walk_fold_machine(fold);
        assert_int_equal(simulate_errors(machine, words.sample).wrong_outputs, 0);
        while (decisions--)
            walk_fold_undo(fold);
    }
}

TEST(old_targets_share_half_of_the_chance_whatever_was_noted_and_undone)
{
    BitTables tables;
    bit_tables_fill(&tables);
    g_autoptr(Habits) habits = habits_new(&tables, 200);
    Random random = {1};
    for (uint32_t round = 0, states = 1; round < 200; round++) {
        uint32_t source = random_below(&random, states), target = random_below(&random, states + 1);
        habits_survey(habits, source);
        double chance = 0;
        for (uint32_t state = 0; state < states; state++)
            chance += exp2((double)-habits_cost(habits, state) / BIT);
        assert_true(fabs(chance - 0.5) < 0.01);
        Bits cost = habits_note(habits, target);
        habits_undo(habits);
        habits_survey(habits, source);
        assert_int_equal(habits_note(habits, target), cost);
        states += target == states;
    }
}

TEST(near_targets_are_cheap_only_in_machines_that_favour_them)
{
    BitTables tables;
    bit_tables_fill(&tables);
    g_autoptr(Habits) habits = habits_new(&tables, 200);
    Random random = {1};
    g_autoptr(Machine) local = forest_fire_dfa(100, 2, &random, NULL);
    g_autoptr(Machine) uniform = random_machine(KIND_DFA, 100, 2, 2, &random, NULL);
    g_autoptr(Machine) first = machine_reachable(local);
    g_autoptr(Machine) second = machine_reachable(uniform);
    assert_true(habits_of_machine(habits, first) * 4 < habits_of_machine(habits, second) * 3);
}

TEST(near_misses_show_a_missing_transition_and_its_target)
{
    g_auto(Words) words = draw_words(3, 25, false);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(words.sample, NULL);
    Machine *machine = words.target;
    simulate_count_support(machine, words.sample);
    uint32_t tried = 0, found = 0;
    for (size_t transition = 0; transition < machine_transitions(machine) && tried < 8; transition++) {
        uint32_t target = machine->next[transition], best = 0;
        if (machine->support[transition] < 10 || machine->support[transition] > 100)
            continue;
        machine->next[transition] = NONE;
        g_auto(NearMisses) evidence = near_misses_weigh(prefixes, machine, 0.5);
        machine->next[transition] = target;
        const float *row = &evidence.targets[transition * machine->states];
        for (uint32_t state = 0; state < machine->states; state++)
            best = row[state] > row[best] ? state : best;
        tried++;
        found += best == target && row[best] > 0;
    }
    assert_int_equal(tried, 8);
    assert_true(found >= 7);
}

TEST(guesses_accept_more_good_words_and_no_rejected_one)
{
    double gain = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        g_auto(Words) words = draw_words(seed, 3, false);
        g_auto(Estimate) estimate = estimate_of(words.sample);
        g_autoptr(WalkFold) fold = walk_fold_new(estimate.walks, false);
        walk_growth_run(fold, &(WalkGrowth){words.target, .most_states = UINT32_MAX}, &(Meter){0});
        g_autoptr(Machine) shown = walk_fold_machine(fold);
        g_autoptr(Machine) guessed = walk_guesses_add(estimate.walks, estimate.tree, shown);
        g_autoptr(Machine) written = machine_as_learned(guessed, words.sample);
        assert_int_equal(simulate_errors(written, words.sample).wrong_outputs, 0);
        assert_true(simulate_accuracy(written, words.tests) == simulate_accuracy(guessed, words.tests));
        gain += simulate_accuracy(written, words.tests) - simulate_accuracy(shown, words.tests);
    }
    assert_true(gain > 0.02);
}

TEST(the_first_merging_of_long_blind_words_is_cut_short)
{
    Random random = {1};
    g_autoptr(Machine) target = random_machine(KIND_DFA, 30, 2, 2, &random, NULL);
    g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 100, 300}, &random, NULL);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    g_autoptr(Individual) first = NULL;
    Meter meter = {search};
    assert_null(walks_estimate(tree, &first, &meter));
    assert_true(meter.stopped);
}

TEST(words_that_were_drawn_blindly_cost_more_as_walks)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        Random random = {seed};
        g_autoptr(Machine) target = random_machine(KIND_DFA, 20, 2 + seed % 3, 2, &random, NULL);
        g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 600, 12}, &random, NULL);
        g_auto(Estimate) estimate = estimate_of(sample);
        assert_null(estimate.walks);
    }
}

static double accuracy_by(const char *settings, const Words *words)
{
    g_autoptr(Search) search =
        run_method("evolve", settings, (Task){words->sample}, (SearchLimits){.evaluations = 1000000});
    assert_int_equal(search_result(search)->errors, 0);
    return simulate_accuracy(search_result(search)->answer, words->tests);
}

TEST(walks_teach_what_labels_do_not)
{
    for (uint64_t seed = 0; seed < 2; seed++) {
        g_auto(Words) words = draw_words(seed, 12.5, seed);
        assert_true(accuracy_by(NULL, &words) > 0.96);
        assert_true(accuracy_by("walks=false", &words) < 0.9);
    }
}

TEST(threads_do_not_change_the_answer)
{
    g_auto(Words) words = draw_words(2, 5, false);
    SearchLimits limits = {.evaluations = 500000};
    g_autoptr(Search) alone = run_method("evolve", NULL, (Task){words.sample, .jobs = 1}, limits);
    g_autoptr(Search) together = run_method("evolve", NULL, (Task){words.sample, .jobs = 3}, limits);
    assert_same_tables(search_result(alone)->answer, search_result(together)->answer);
}

/* The share of the accepted words' steps at which the machine's state tells the target's. */
static double purity(const Machine *machine, const Words *words)
{
    const Machine *target = words->target;
    const Sample *sample = words->sample;
    g_autofree uint32_t *together = g_new0(uint32_t, (size_t)machine->states * target->states);
    g_autofree uint32_t *most = g_new0(uint32_t, machine->states);
    uint32_t told = 0;
    for (uint32_t word = 0; word < sample->sequences; word++) {
        uint32_t own = machine->initial, real = target->initial;
        for (uint32_t step = sample->start[word]; step < sample->start[word + 1]; step++) {
            own = machine->next[machine_transition(machine, own, sample->input[step])];
            real = target->next[machine_transition(target, real, sample->input[step])];
            if (own == NONE)
                break;
            uint32_t count = ++together[(size_t)own * target->states + real];
            told += count > most[own];
            most[own] = MAX(most[own], count);
        }
    }
    return (double)told / sample->steps;
}

TEST(soft_walks_pull_apart_states_that_were_merged)
{
    double confused_before = 0, confused_after = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        g_auto(Words) words = draw_words(seed, 40, true);
        g_auto(Estimate) estimate = estimate_of(words.sample);
        g_autoptr(Search) search = search_new(&(SearchLimits){0});
        g_autoptr(WalkFold) fold = walk_fold_new(estimate.walks, false);
        /* All ways into the start's successors lead back to the start instead. */
        g_autoptr(Machine) wrong = machine_copy(words.target);
        for (uint32_t input = 0; input < wrong->inputs->size; input++) {
            uint32_t lost = words.target->next[machine_transition(wrong, wrong->initial, input)];
            for (size_t transition = 0; lost != NONE && transition < machine_transitions(wrong); transition++)
                if (wrong->next[transition] == lost)
                    wrong->next[transition] = wrong->initial;
        }
        assert_true(walk_growth_run(fold, &(WalkGrowth){wrong, .most_states = UINT32_MAX}, &(Meter){search}));
        g_autoptr(Machine) merged = walk_fold_machine(fold);
        g_autoptr(Machine) guide =
            soft_walks_resample(estimate.walks, merged, 1 << 24, &(Random){seed}, &(Meter){search});
        confused_before += 1 - purity(merged, &words);
        confused_after += 1 - purity(guide, &words);
    }
    assert_true(confused_after < 0.75 * confused_before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(savings_add_up_and_decisions_can_be_undone),
        cmocka_unit_test(old_targets_share_half_of_the_chance_whatever_was_noted_and_undone),
        cmocka_unit_test(near_targets_are_cheap_only_in_machines_that_favour_them),
        cmocka_unit_test(near_misses_show_a_missing_transition_and_its_target),
        cmocka_unit_test(guesses_accept_more_good_words_and_no_rejected_one),
        cmocka_unit_test(the_first_merging_of_long_blind_words_is_cut_short),
        cmocka_unit_test(words_that_were_drawn_blindly_cost_more_as_walks),
        cmocka_unit_test(walks_teach_what_labels_do_not),
        cmocka_unit_test(threads_do_not_change_the_answer),
        cmocka_unit_test(soft_walks_pull_apart_states_that_were_merged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
