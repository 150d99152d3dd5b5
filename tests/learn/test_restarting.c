#include "support/test.h"

#include "automata/restarting/language_test.h"
#include "experiment/problems/feedback.h"
#include "learn/registry.h"
#include "learn/restarting/triplets.h"
#include "support/languages.h"
#include "support/naive_restarting.h"

static Settings *settings_with(const Method *method, const char *assignments)
{
    Settings *settings = method_settings(method);
    g_auto(GStrv) each = g_strsplit(assignments, " ", -1);
    for (char **assignment = each; *assignment; assignment++)
        assert_true(settings_assign(settings, *assignment, NULL));
    return settings;
}

static Search *learn(const char *name, const char *assignments, Requirements *requirements,
                     uint64_t evaluations, uint64_t seed)
{
    const Method *method = method_find(name, NULL);
    g_autoptr(Settings) settings = settings_with(method, assignments);
    assert_true(requirements_sort(requirements, "requirements", NULL));
    Search *search = search_new(&(SearchLimits){.evaluations = evaluations});
    assert_true(method->learn(&(Task){.requirements = requirements, .settings = settings, .seed = seed},
                              search, NULL));
    return search;
}

static uint32_t naive_unmet(const Requirements *requirements, const RestartingAutomaton *automaton)
{
    g_autoptr(Naive) naive = naive_new(automaton);
    uint32_t unmet = 0;
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement r = requirements_at(requirements, i);
        unmet += is_positive(r.kind) != (is_simplification(r.kind) ? naive_reduces(naive, r.word, r.result)
                                                                   : naive_accepts(naive, r.word));
    }
    return unmet;
}

static Requirements *all_words(const Language *language, uint32_t longest)
{
    g_autoptr(Members) members = members_new(language, longest, NULL);
    Requirements *words = requirements_new(members_alphabet(members));
    examples_list(members, words);
    return words;
}

TEST(the_fitness_is_the_papers_product)
{
    /* The order is: reject, accept, prohibit, prefer. */
    const uint32_t words[] = {10, 10, 0, 0}, all[] = {10, 10, 4, 2}, prohibitions[] = {0, 0, 10, 0};
    assert_float_equal(product_fitness((uint32_t[]){10, 10, 0, 0}, words, 5), 1, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){8, 5, 0, 0}, words, 5), 0.4, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){10, 2, 0, 0}, words, 5), 0.2, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){8, 1, 0, 0}, words, 5), 0.08 / 8, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){1, 8, 0, 0}, words, 5), 0.08 / 8, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){0, 0, 0, 0}, words, 5), 0, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){10, 5, 3, 1}, all, 5), 0.5 * 0.75 * 0.5, 1e-6);
    assert_float_equal(product_fitness((uint32_t[]){0, 0, 1, 0}, prohibitions, 5), 0.1, 1e-6);
}

TEST(mutation_keeps_triplets_valid_and_reaches_all)
{
    g_autoptr(Alphabet) alphabet = alphabet_numbered(2);
    Random random = {1};
    for (uint32_t lookahead = 0; lookahead <= MAX_LOOKAHEAD; lookahead++) {
        TripletCode code = {2, lookahead, 2, 10};
        Triplet genome[10];
        g_autoptr(RestartingAutomaton) automaton = restarting_new(alphabet, lookahead),
                                       seen = restarting_copy(automaton);
        triplets_draw(&code, genome, &random);
        for (uint32_t round = 0; round < 1000; round++) {
            triplets_mutate(&code, genome, 0.3, &random);
            triplets_decode(&code, genome, automaton);
            assert_false(restarting_rewrites(automaton));
            for (uint32_t i = 0; i < automaton->count; i++) {
                assert_null(instruction_fault(&automaton->instructions[i], lookahead));
                restarting_add(seen, automaton->instructions[i]);
            }
        }
        restarting_sort(seen);
        /* In each of two states: four actions on ¢, five on each letter, and two on $. */
        if (lookahead == 0)
            assert_int_equal(seen->count, 2 * (4 + 2 * 5 + 2));
    }
}

TEST(crossover_takes_distinct_triplets_from_both_parents)
{
    TripletCode code = {.length = 6};
    Triplet parents[12], child[6];
    for (uint32_t i = 0; i < 12; i++)
        parents[i] = (Triplet){.state = i};
    Random random = {1};
    uint32_t ever = 0;
    for (uint32_t round = 0; round < 100; round++) {
        uint32_t share = 1 + round % 5, taken = 0;
        triplets_cross(&code, parents, parents + 6, share, child, &random);
        for (uint32_t i = 0; i < 6; i++)
            taken |= 1U << child[i].state;
        assert_int_equal(__builtin_popcount(taken % 64), share);
        assert_int_equal(__builtin_popcount(taken / 64), 6 - share);
        ever |= taken;
    }
    assert_int_equal(ever, 0xfff);
}

TEST(hoffmann_runs_the_papers_generations)
{
    g_autoptr(Document) hard = shipped_language("L2");
    g_autoptr(Requirements) words = all_words(hard->language, 10);
    g_autoptr(Search) search = learn("hoffmann", "runs=1 states=3 lookahead=0", words, 0, 1);
    assert_int_equal(search_result(search)->evaluations, 100 + 999 * (100 - 14));
    assert_int_equal(search_result(search)->errors, naive_unmet(words, search_result(search)->answer));

    g_autoptr(Document) easy = shipped_language("dyck1");
    g_autoptr(Requirements) brackets = all_words(easy->language, 4);
    g_autoptr(Search) success = learn("hoffmann", "states=3 lookahead=1", brackets, 1000000, 1);
    assert_int_equal(naive_unmet(brackets, search_result(success)->answer), 0);
}

TEST(both_methods_keep_to_budget_bounds_and_seed)
{
    g_autoptr(Document) target = shipped_language("L4");
    g_autoptr(Requirements) words = all_words(target->language, 7);
    words->bounds = (Bounds){4, 1, 3};
    for (uint32_t i = 0; i < 12; i++) {
        const char *method = i % 2 ? "hoffmann" : "restarting";
        uint64_t budget = 1 + (uint64_t)(i / 2) * (i / 2) * 97;
        g_autoptr(Search) first = learn(method, "", words, budget, i),
                          second = learn(method, "", words, budget, i);
        const RestartingAutomaton *a = search_result(first)->answer, *b = search_result(second)->answer;
        assert_int_equal(search_result(first)->evaluations, budget);
        assert_int_equal(search_result(first)->errors, naive_unmet(words, a));
        assert_true(bounds_admit(words->bounds, a));
        assert_int_equal(a->count, b->count);
        assert_memory_equal(a->instructions, b->instructions, a->count * sizeof *a->instructions);
    }
}

static void check_feedback(const char *name, const char *assignments)
{
    g_autoptr(Document) target = shipped_language(name);
    g_autoptr(LanguageTest) test = language_test_new(target->language, 1, name, NULL);
    g_autoptr(Requirements) examples = language_test_examples(test, 4, 6, &(Random){1});
    Trial trial = {method_find("restarting", NULL), .limits = {.evaluations = 3000000}, .feedback = true};
    g_autoptr(Settings) settings = settings_with(trial.method, assignments);
    trial.settings = settings;
    Attempt attempt = {0};
    assert_true(feedback_learn(test, examples, examples->bounds, &trial, &attempt, NULL));
    g_autoptr(Search) search = attempt.search;
    const LanguageAnswer *answer = search_result(search)->answer;
    assert_true(language_test_run(test, answer->automaton).passed);
    assert_true(bounds_admit(language_bounds(target->language), answer->automaton));
    assert_int_equal(naive_unmet(answer->requirements, answer->automaton), 0);
    assert_int_equal(attempt.rounds > 1, answer->requirements->count > examples->count);
    assert_true(attempt.rounds > 1 || attempt.earlier_evaluations == 0);
}

TEST(feedback_teaches_the_papers_languages_within_its_bounds)
{
    const char *const names[] = {"L0", "L1", "L2", "L3", "L4", "L5"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        check_feedback(names[i], "");
    check_feedback("L2", "dfa_seed=false");
}

TEST(without_bounds_the_answer_is_small_and_pruned)
{
    g_autoptr(Document) target = parse_language("alphabet: a b\nS -> aSbbb | \"\"\n");
    g_autoptr(Requirements) words = all_words(target->language, 10);
    g_autoptr(Search) search = learn("restarting", "", words, 0, 1);
    const RestartingAutomaton *answer = search_result(search)->answer;
    g_autoptr(LanguageTest) test = language_test_new(target->language, 1, "target", NULL);
    assert_true(language_test_run(test, answer).passed);
    assert_int_equal(answer->count, 3);

    g_autoptr(Search) hasty = learn("restarting", "patience=0 dfa_seed=false", words, 0, 1);
    answer = search_result(hasty)->answer;
    for (uint32_t i = 0; i < answer->count; i++) {
        g_autoptr(RestartingAutomaton) smaller = restarting_copy(answer);
        restarting_remove(smaller, i);
        assert_true(naive_unmet(words, smaller) > 0);
    }
}

TEST(simplifications_steer_the_analysis)
{
    const char *const texts[] = {
        ("accept: a\naccept: a+a\nreject: +\nreject: aa\nreject: a+\n"
         "prefer: a+a+a -> a+a\nprohibit: a+a+a -> a\n"),
        "accept:\naccept: abab\nreject: a\nreject: ba\nprefer: aabbab -> aabb\nprohibit: aabbab -> abab\n",
        "accept: ab\nreject: b\nprefer: abcab -> cab\nprefer: abcab -> abc\nprefer: abcab -> abab\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Document) document = parse_language(texts[i]);
        g_autoptr(Search) search =
            learn("restarting", "patience=1000", document->language->requirements, 500000, 1);
        assert_int_equal(naive_unmet(document->language->requirements, search_result(search)->answer), 0);
        if (i == 2)
            assert_false(restarting_is_deterministic(search_result(search)->answer));
    }
}

TEST(defaults_evolve)
{
    g_autoptr(Document) document =
        parse_language("states: 3\nlookahead: 0\ninstructions: 4\n"
                       "accept: a\naccept: b\naccept: c\nreject: d\nreject:\n"
                       "reject: da\naccept: ad\naccept: bd\naccept: cd\naccept: e\n");
    Requirements *requirements = document->language->requirements;
    g_autoptr(Search) with = learn("restarting", "", requirements, 50000, 1);
    g_autoptr(Search) without = learn("restarting", "defaults=false", requirements, 50000, 1);
    assert_int_equal(search_result(with)->errors, 0);
    assert_int_equal(restarting_changed_defaults(search_result(with)->answer), 1);
    assert_int_equal(restarting_changed_defaults(search_result(without)->answer), 0);
    assert_true(search_result(without)->errors > 0);

    assert_int_equal(restarting_instructions(search_result(with)->answer), 4);
    g_autoptr(Search) tighter = learn("restarting", "instructions=3", requirements, 50000, 1);
    assert_true(search_result(tighter)->errors > 0);
}

TEST(the_finite_automaton_keeps_to_fixed_defaults)
{
    g_autoptr(Document) target = parse_language("alphabet: a b c d e\nS -> ab\n");
    g_autoptr(Requirements) words = all_words(target->language, 3);
    g_autoptr(Search) search = learn("restarting", "defaults=false lookahead=0 patience=0", words, 0, 1);
    assert_int_equal(search_result(search)->errors, 0);
    assert_int_equal(restarting_changed_defaults(search_result(search)->answer), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fitness_is_the_papers_product),
        cmocka_unit_test(mutation_keeps_triplets_valid_and_reaches_all),
        cmocka_unit_test(crossover_takes_distinct_triplets_from_both_parents),
        cmocka_unit_test(hoffmann_runs_the_papers_generations),
        cmocka_unit_test(both_methods_keep_to_budget_bounds_and_seed),
        cmocka_unit_test(feedback_teaches_the_papers_languages_within_its_bounds),
        cmocka_unit_test(without_bounds_the_answer_is_small_and_pruned),
        cmocka_unit_test(simplifications_steer_the_analysis),
        cmocka_unit_test(defaults_evolve),
        cmocka_unit_test(the_finite_automaton_keeps_to_fixed_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
