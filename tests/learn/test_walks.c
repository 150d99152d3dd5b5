#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/forest_fire.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/walks/walks.h"
#include "support/learning.h"

typedef struct {
    Sample *sample, *tests;
} Words;

static void words_clear(Words *words)
{
    sample_free(words->sample);
    sample_free(words->tests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static Words draw_words(uint64_t seed, double sparsity, bool accepted_only)
{
    Random random = {seed};
    g_autoptr(Machine) target = forest_fire_dfa(25, 10, &random, NULL);
    Words words = {0};
    g_autoptr(Sample) all = draw_sample_with_tests(
        target, &(SampleShape){DESIGN_STAMINA, .sparsity = sparsity}, &random, &words.tests, NULL);
    g_autofree uint32_t *kept = g_new(uint32_t, all->sequences);
    uint32_t count = 0;
    for (uint32_t word = 0; word < all->sequences; word++)
        if (!accepted_only || sample_label(all, word) == ACCEPT)
            kept[count++] = word;
    words.sample = sample_select(all, kept, count);
    return words;
}

/* With a state for each node. */
static Bits cost_of_tree(const Walks *walks)
{
    Bits cost = 0;
    for (uint32_t node = 0; node < walks->prefixes->nodes; node++)
        cost += walk_model_state(walks->model, &walks->nodes[node].counts) -
                (node ? walk_model_choice(walks->model, walks->nodes[node].taken) : 0);
    return cost;
}

TEST(savings_add_up_and_decisions_can_be_undone)
{
    g_auto(Words) words = draw_words(1, 5, true);
    g_autoptr(PrefixTree) prefixes = prefix_tree_new(words.sample, NULL);
    g_autoptr(SampleTree) tree = sample_tree_new(prefixes, words.sample, 0);
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    g_autoptr(Individual) first = NULL;
    Walks *walks = walks_estimate(tree, &first, &(Random){1}, &(Meter){search});
    WalkFold *fold = walk_fold_new(walks, true);
    walk_fold_reset(fold, 0);
    uint32_t mark = fold->trail->len;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Bits saved = 0;
        for (uint32_t edge = 0, source = 0; (edge = walk_fold_busiest(fold, &source));) {
            if (fold->states < 30 && random_below(&random, 2))
                walk_fold_promote(fold, edge);
            else
                saved += walk_fold_merge(fold, random_below(&random, fold->states), edge);
        }
        assert_int_equal(walk_fold_cost(fold), cost_of_tree(walks) - saved);
        g_autoptr(Machine) machine = walk_fold_machine(fold);
        assert_int_equal(simulate_errors(machine, words.sample).wrong_outputs, 0);
        walk_fold_undo(fold, mark);
    }
    walk_fold_free(fold);
    walks_free(walks);
}

TEST(words_that_were_drawn_blindly_cost_more_as_walks)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        Random random = {seed};
        g_autoptr(Machine) target = random_machine(KIND_DFA, 20, 2 + seed % 3, 2, &random, NULL);
        g_autoptr(Sample) sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 600, 12}, &random, NULL);
        g_autoptr(PrefixTree) prefixes = prefix_tree_new(sample, NULL);
        g_autoptr(SampleTree) tree = sample_tree_new(prefixes, sample, 0);
        g_autoptr(Search) search = search_new(&(SearchLimits){0});
        g_autoptr(Individual) first = NULL;
        walks_free(walks_estimate(tree, &first, &random, &(Meter){search}));
        assert_true(!first || first->cost - (Bits)(first->errors * VIOLATION_BITS * BIT) > 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(savings_add_up_and_decisions_can_be_undone),
        cmocka_unit_test(words_that_were_drawn_blindly_cost_more_as_walks),
        cmocka_unit_test(walks_teach_what_labels_do_not),
        cmocka_unit_test(threads_do_not_change_the_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
