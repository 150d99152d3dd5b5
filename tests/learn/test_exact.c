#include "support/test.h"

#include "automata/simulate.h"
#include "formats/document.h"
#include "learn/exact/branching.h"
#include "learn/exact/sat.h"
#include "learn/merge/clique.h"
#include "learn/merge/separate.h"
#include "support/learning.h"

static bool take_output(Machine *machine, size_t slot, uint32_t output)
{
    if (machine->output[slot] == NONE)
        machine->output[slot] = output;
    return output == NONE || machine->output[slot] == output;
}

static bool transitions_suit(Machine *machine, const Sample *sample)
{
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        machine->output[slot] = NONE;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        if (!take_output(machine, 0, sample->initial_output[sequence]))
            return false;
        for (uint32_t step = sample->start[sequence], state = 0; step < sample->start[sequence + 1]; step++) {
            size_t transition = machine_transition(machine, state, sample->input[step]);
            if (!take_output(machine, machine_slot(machine, transition), sample->output[step]))
                return false;
            state = machine->next[transition];
        }
    }
    return true;
}

/* Counts through every table of transitions of each size in turn. */
static uint32_t brute_force_minimum(const Sample *sample)
{
    for (uint32_t states = 1;; states++) {
        g_autoptr(Machine) machine = machine_new(sample->kind, states, sample->inputs, sample->outputs);
        size_t transitions = machine_transitions(machine), digit = 0;
        memset(machine->next, 0, transitions * sizeof *machine->next);
        while (digit < transitions) {
            if (transitions_suit(machine, sample))
                return states;
            for (digit = 0; digit < transitions && ++machine->next[digit] == states; digit++)
                machine->next[digit] = 0;
        }
    }
}

static Sample *tiny_sample(uint64_t seed)
{
    Random random = {seed};
    uint32_t inputs = 1 + seed / 3 % 3;
    SampleRecipe recipe = {
        .kind = seed % 3,
        .states = (uint32_t[]){6, 4, 3}[inputs - 1],
        .inputs = inputs,
        .outputs = seed % 3 == KIND_DFA ? 2 : 2 + random_below(&random, 2),
        .sequences = random_below(&random, seed % 3 == KIND_DFA ? 30 : 8),
        .longest = 9,
        .unknown = seed % 2 ? 0.4 : 0,
    };
    return cook_sample(&recipe, &random);
}

static void assert_finding(Finding finding, const Sample *sample, uint32_t bound, uint32_t minimum)
{
    g_autoptr(Machine) machine = finding.machine;
    assert_int_equal(finding.refuted, bound < minimum);
    assert_int_equal(machine != NULL, bound >= minimum);
    if (machine) {
        assert_in_range(machine->states, minimum, bound);
        assert_int_equal(simulate_errors(machine, sample).wrong_outputs, 0);
    }
}

/* Puts the question to each engine alone: within `exact`, the cheap bounds answer most small ones. */
static void check_engines(const Sample *sample, uint32_t minimum)
{
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
    g_autoptr(Fold) fold = fold_new(tree, NULL);
    g_autoptr(Branching) branching = branching_new(tree, 1);
    for (uint32_t bound = MAX(minimum - 1, 1); bound <= minimum + 1; bound++) {
        Finding finding = {0};
        for (branching_ask(branching, bound); !finding_is_settled(&finding);)
            finding = branching_advance(branching, search);
        assert_finding(finding, sample, bound, minimum);

        g_autoptr(GArray) clique = clique_find(fold, bound, &(Meter){.search = search});
        assert_in_range(clique->len, 1, minimum);
        g_autoptr(GArray) separated = separate_nodes(tree);
        assert_in_range(separated->len, 0, minimum);
        /* Unlike a greedy clique, this one may leave the root out. */
        g_array_set_size(separated, MIN(separated->len, bound));
        for (Symmetry symmetry = SYMMETRY_BREADTH_FIRST; symmetry <= SYMMETRY_CLIQUE; symmetry++) {
            g_autoptr(Sat) sat = sat_new(tree, bound, bound == minimum ? separated : clique, symmetry);
            for (finding = (Finding){0}; !finding_is_settled(&finding);)
                finding = sat_advance(sat, search);
            assert_finding(finding, sample, bound, minimum);
        }
    }
}

static uint32_t proven_minimum(const Sample *sample, const char *settings)
{
    g_autoptr(Search) search = run_method("exact", settings, (Task){sample}, (SearchLimits){0});
    const SearchResult *result = search_result(search);
    assert_int_equal(result->errors, 0);
    assert_int_equal(result->lower_bound, result->states);
    return result->states;
}

TEST(every_engine_agrees_with_brute_force)
{
    uint32_t with_three_or_more = 0;
    for (uint64_t seed = 0; seed < 450; seed++) {
        g_autoptr(Sample) sample = tiny_sample(seed);
        uint32_t minimum = brute_force_minimum(sample);
        with_three_or_more += minimum >= 3;
        check_engines(sample, minimum);
        assert_int_equal(proven_minimum(sample, seed % 4 ? NULL : "upper_bound=none"), minimum);
    }
    assert_true(with_three_or_more > 80);
}

TEST(the_engines_agree_with_each_other_on_larger_samples)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        Random random = {seed};
        SampleRecipe recipe = {seed % 3, 7, 2 + seed % 2, 2, seed % 3 == KIND_DFA ? 25 : 5, 14};
        g_autoptr(Sample) sample = cook_sample(&recipe, &random);
        check_engines(sample, proven_minimum(sample, "engine=sat"));
    }
}

TEST(the_formula_grows_until_it_covers_a_large_sample)
{
    /* One state explains all but the last step, which lies far below the formula's first nodes. */
    Random random = {1};
    g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){KIND_MEALY, 1, 2, 2, 3000, 12}, &random);
    for (uint32_t step = 0; step < sample->steps; step++)
        sample->output[step] = 0;
    sample_add_sequence(sample, NONE, 0);
    for (uint32_t step = 0; step < 14; step++)
        sample_add_step(sample, 0, 0);
    sample_add_step(sample, 1, 1);
    g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
    g_autoptr(GArray) root = g_array_new(false, true, sizeof(uint32_t));
    g_array_set_size(root, 1);
    g_autoptr(Search) search = search_new(&(SearchLimits){0});
    g_autoptr(Sat) sat = sat_new(tree, 2, root, SYMMETRY_BREADTH_FIRST);
    Finding finding = sat_advance(sat, search);
    assert_false(finding_is_settled(&finding));
    while (!finding_is_settled(&finding))
        finding = sat_advance(sat, search);
    assert_true(finding.refuted);
}

static Sample *hard_sample(void)
{
    Random random = {5};
    return cook_sample(&(SampleRecipe){KIND_MEALY, 30, 2, 2, 24, 50}, &random);
}

TEST(threads_and_budgets_change_no_truth)
{
    g_autoptr(Sample) sample = hard_sample();
    g_autoptr(Search) whole = run_method("exact", NULL, (Task){sample}, (SearchLimits){0});
    uint32_t minimum = search_result(whole)->states;
    uint64_t needed = search_result(whole)->evaluations;
    /* Enough for many rounds of all branches. */
    assert_true(needed > 100000);
    for (uint64_t budget = needed + 1; budget; budget /= 4) {
        SearchLimits limits = {.evaluations = budget};
        g_autoptr(Search) alone = run_method("exact", NULL, (Task){sample, .jobs = 1}, limits);
        g_autoptr(Search) shared = run_method("exact", NULL, (Task){sample, .jobs = 3}, limits);
        const SearchResult *one = search_result(alone), *three = search_result(shared);
        assert_same_tables(one->answer, three->answer);
        assert_int_equal(one->lower_bound, three->lower_bound);
        assert_int_equal(one->evaluations, three->evaluations);
        assert_in_range(one->evaluations, 1, budget);
        assert_int_equal(one->errors, 0);
        assert_in_range(minimum, one->lower_bound, one->states);
        if (budget < needed / 8)
            assert_true(one->lower_bound < one->states);
    }
}

TEST(an_interrupted_search_refutes_nothing)
{
    g_autoptr(Sample) sample = hard_sample();
    g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
    atomic_int signal = 2;
    g_autoptr(Search) search = search_new(&(SearchLimits){.signal = &signal});
    g_autoptr(Branching) branching = branching_new(tree, 1);
    branching_ask(branching, 30);
    for (int turn = 0; turn < 3; turn++)
        assert_false(branching_advance(branching, search).refuted);
}

TEST(it_stops_once_the_bound_on_states_is_refuted)
{
    g_autoptr(Sample) sample = hard_sample();
    g_autoptr(Search) search =
        run_method("exact", NULL, (Task){sample, .max_states = 17}, (SearchLimits){.max_states = 17});
    assert_int_equal(search_result(search)->lower_bound, 18);
    assert_int_equal(search_result(search)->errors, 0);
}

TEST(an_early_stop_on_thousands_of_inputs_leaves_a_consistent_machine)
{
    g_autoptr(Sample) sample = cook_sample(&(SampleRecipe){KIND_MEALY, 4, 5000, 3, 400, 50}, &(Random){1});
    g_autoptr(Search) rpni = run_method("rpni", NULL, (Task){sample}, (SearchLimits){0});
    SearchLimits limits = {.evaluations = search_result(rpni)->evaluations};
    g_autoptr(Search) search = run_method("exact", NULL, (Task){sample}, limits);
    assert_int_equal(search_result(search)->errors, 0);
}

TEST(an_adaptive_test_finds_the_clique_of_one_long_sequence)
{
    /* A shift register of four bits: the next four answers show the state. */
    g_autoptr(Alphabet) bits = alphabet_numbered(2);
    g_autoptr(Sample) sample = sample_new(KIND_MEALY, bits, bits);
    sample_add_sequence(sample, NONE, 0);
    Random random = {1};
    for (uint32_t step = 0, state = 0; step < 5000; step++) {
        state = (2 * state + random_below(&random, 2)) % 32;
        sample_add_step(sample, state % 2, state / 16);
    }
    g_autoptr(PrefixTree) tree = prefix_tree_new(sample, NULL);
    g_autoptr(GArray) clique = separate_nodes(tree);
    assert_int_equal(clique->len, 16);
    assert_int_equal(proven_minimum(sample, NULL), 16);
}

TEST(it_solves_dfaminers_samples)
{
    g_autofree char *folder = data_path("samples/dfaminer");
    const uint32_t minima[][2] = {{4, 4}, {6, 4}, {8, 8}, {10, 9}, {12, 12}, {14, 14}};
    for (size_t i = 0; i < G_N_ELEMENTS(minima); i++) {
        g_autofree char *path = g_strdup_printf("%s/res%u-1.txt", folder, minima[i][0]);
        g_autoptr(Document) document = document_read(path, NULL, NULL);
        assert_int_equal(proven_minimum(document->sample, NULL), minima[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_agrees_with_brute_force),
        cmocka_unit_test(the_engines_agree_with_each_other_on_larger_samples),
        cmocka_unit_test(the_formula_grows_until_it_covers_a_large_sample),
        cmocka_unit_test(threads_and_budgets_change_no_truth),
        cmocka_unit_test(an_interrupted_search_refutes_nothing),
        cmocka_unit_test(it_stops_once_the_bound_on_states_is_refuted),
        cmocka_unit_test(an_early_stop_on_thousands_of_inputs_leaves_a_consistent_machine),
        cmocka_unit_test(an_adaptive_test_finds_the_clique_of_one_long_sequence),
        cmocka_unit_test(it_solves_dfaminers_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
