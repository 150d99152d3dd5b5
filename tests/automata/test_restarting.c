#include "support/test.h"

#include "automata/random_machine.h"
#include "automata/restarting/descendants.h"
#include "automata/simulate.h"
#include "support/languages.h"
#include "support/naive_restarting.h"

/* With choices, the naive search takes exponential time. */
enum { AUTOMATA = 1500, WORDS = 40, LONGEST = 8, LONGEST_WITH_CHOICES = 5 };

static Word random_word(uint32_t longest, Random *random, uint8_t *letters)
{
    uint32_t length = random_below(random, longest + 1);
    for (uint32_t i = 0; i < length; i++)
        letters[i] = FIRST_LETTER + random_below(random, 2);
    return (Word){letters, length};
}

static void check_analysis(Simulator *simulator, Naive *naive, const RestartingAutomaton *automaton,
                           Word word, bool accepted)
{
    const GArray *analysis = simulator_analyse(simulator, word);
    const Phase *phases = (const Phase *)analysis->data, last = phases[analysis->len - 1];
    assert_int_equal(word_compare(phases[0].word, word), 0);
    for (uint32_t i = 1; i < analysis->len; i++)
        assert_true(naive_reduces(naive, phases[i - 1].word, phases[i].word));
    uint32_t action = last.instruction == NONE ? automaton->defaults[last.state]
                                               : automaton->instructions[last.instruction].action;
    assert_int_equal(action == ACTION_ACCEPT, accepted);
}

TEST(agrees_with_a_search_of_all_computations)
{
    g_autoptr(Alphabet) alphabet = alphabet_numbered(2);
    g_autoptr(Simulator) simulator = simulator_new();
    Random random = {1};
    uint32_t accepted = 0, reduced = 0;
    for (uint32_t i = 0; i < AUTOMATA; i++) {
        g_autoptr(RestartingAutomaton) automaton = random_restarting(alphabet, i % 2, &random);
        g_autoptr(Naive) naive = naive_new(automaton);
        simulator_load(simulator, automaton);
        for (uint32_t w = 0; w < WORDS; w++) {
            uint8_t letters[4 * LONGEST], other[LONGEST];
            Word word = random_word(i % 2 ? 4 * LONGEST : LONGEST_WITH_CHOICES, &random, letters);
            bool accepts = naive_accepts(naive, word);
            assert_int_equal(simulator_judge(simulator, word), accepts);
            check_analysis(simulator, naive, automaton, word, accepts);
            word.length = MIN(word.length, 4);
            Word result = random_word(3, &random, other);
            bool reduces = naive_reduces(naive, word, result);
            assert_int_equal(simulator_reduces(simulator, word, result), reduces);
            accepted += accepts;
            reduced += reduces;
        }
    }
    assert_in_range(accepted, AUTOMATA * WORDS / 5, AUTOMATA * WORDS * 4 / 5);
    assert_true(reduced > 500);
}

TEST(agrees_on_enough_words_to_be_worth_a_table)
{
    Random random = {5};
    for (uint32_t i = 0; i < 300; i++) {
        g_autoptr(Alphabet) alphabet = alphabet_numbered(2 + i % 2);
        g_autoptr(RestartingAutomaton) automaton = random_restarting(alphabet, i % 3, &random);
        g_autoptr(Naive) naive = naive_new(automaton);
        g_autoptr(Simulator) simulator = simulator_new();
        simulator_load(simulator, automaton);
        for (uint32_t w = 0; w < 1500; w++) {
            uint8_t letters[LONGEST];
            Word word = random_word(i % 3 ? LONGEST : LONGEST_WITH_CHOICES - 1, &random, letters);
            letters[0] = FIRST_LETTER + w % alphabet->size;
            assert_int_equal(simulator_judge(simulator, word), naive_accepts(naive, word));
        }
    }
}

TEST(the_graph_of_descendants_never_rules_out_an_accepted_word)
{
    g_autoptr(Alphabet) alphabet = alphabet_numbered(2);
    g_autoptr(Simulator) simulator = simulator_new();
    InstructionIndex index = {0};
    Random random = {6};
    uint32_t proven = 0, accepted_after_restarts = 0;
    for (uint32_t i = 0; i < AUTOMATA; i++) {
        g_autoptr(RestartingAutomaton) automaton = random_restarting(alphabet, false, &random);
        for (Instruction *at = automaton->instructions;
             i % 4 && at < automaton->instructions + automaton->count; at++)
            if (!window_is_subsequence(at->replacement, at->window))
                at->replacement = window_delete(at->window, window_letter_positions(at->window) &
                                                                (random_next(&random) | 2));
        automaton->step_limit = SEARCH_STEPS; /* so that the search does without the graph */
        simulator_load(simulator, automaton);
        instruction_index_build(&index, automaton);
        for (uint32_t w = 0; w < WORDS; w++) {
            uint8_t letters[LONGEST];
            Word word = random_word(LONGEST, &random, letters);
            Verdict verdict = simulator_judge(simulator, word);
            bool rejected = descendants_all_rejected(automaton, &index, word);
            assert_true(!rejected || verdict == VERDICT_REJECT);
            bool restarts = simulator_analyse(simulator, word)->len > 1;
            proven += rejected && restarts;
            accepted_after_restarts += verdict == VERDICT_ACCEPT && restarts;
        }
    }
    instruction_index_clear(&index);
    assert_true(proven > 1000 && accepted_after_restarts > 1000);
}

TEST(the_limit_counts_every_step_of_a_deterministic_computation)
{
    g_autoptr(Alphabet) alphabet = alphabet_numbered(2);
    g_autoptr(Simulator) simulator = simulator_new();
    Random random = {2};
    for (uint32_t i = 0; i < AUTOMATA; i++) {
        g_autoptr(RestartingAutomaton) automaton = random_restarting(alphabet, true, &random);
        g_autoptr(Naive) naive = naive_new(automaton);
        uint8_t letters[20];
        Word word = random_word(sizeof letters, &random, letters);
        bool accepts = naive_accepts(naive, word);
        automaton->step_limit = naive_steps(naive);
        simulator_load(simulator, automaton);
        assert_int_equal(simulator_judge(simulator, word), accepts);
        if (!--automaton->step_limit)
            continue;
        simulator_load(simulator, automaton);
        assert_int_equal(simulator_judge(simulator, word), VERDICT_UNDECIDED);
        assert_false(requirement_met(simulator, &(Requirement){REQUIRE_REJECT, word}));
        assert_false(requirement_met(simulator, &(Requirement){REQUIRE_ACCEPT, word}));
    }
}

static Verdict judge_text(const char *automaton_text, const char *word)
{
    g_autoptr(Document) document = parse_language(automaton_text);
    const RestartingAutomaton *automaton = document->language->automaton;
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    g_autofree uint8_t *letters = g_malloc(strlen(word) + 1);
    return simulator_judge(simulator, spelled_word(automaton->alphabet, word, letters));
}

TEST(a_default_applies_only_where_no_instruction_matches)
{
    const char *text = "alphabet: a b\nlookahead: 0\nq ¢ -> move q\nq a -> reject\nq a -> restart\n"
                       "q $ -> reject\ndefault: q -> accept\n";
    assert_int_equal(judge_text(text, "aa"), VERDICT_REJECT);
    assert_int_equal(judge_text(text, "aab"), VERDICT_ACCEPT);
}

TEST(a_short_window_matches_only_at_the_end)
{
    const char *text = "alphabet: a b\nlookahead: 3\nq a$ -> accept\n";
    assert_int_equal(judge_text(text, "bbbba"), VERDICT_ACCEPT);
    assert_int_equal(judge_text(text, "ab"), VERDICT_REJECT);
}

TEST(a_deterministic_word_of_a_million_letters_is_decided)
{
    g_autofree char *word = g_strnfill(1000000, 'a');
    memset(word + 500000, 'b', 500000);
    const char *text = "alphabet: a b\nlookahead: 3\nq aabb -> restart ab\nq ¢ab$ -> accept\n";
    assert_int_equal(judge_text(text, word), VERDICT_ACCEPT);
    assert_int_equal(judge_text(text, word + 1), VERDICT_REJECT);
}

TEST(a_search_past_its_budget_leaves_the_word_undecided)
{
    const char *deletes_anything = "alphabet: a b\nlookahead: 0\nq a -> restart\nq a -> move q\n"
                                   "q b -> restart\nq b -> move q\n";
    g_autofree char *many_steps = g_strconcat(deletes_anything, "steps: 1e15\n", NULL);
    g_autofree char *word = g_strnfill(20000, 'a');
    for (size_t i = 0; word[i]; i += 2)
        word[i] = 'b';
    assert_int_equal(judge_text(deletes_anything, word + 20000 - 14), VERDICT_REJECT);
    assert_int_equal(judge_text(deletes_anything, word + 20000 - 80), VERDICT_REJECT);
    assert_int_equal(judge_text(deletes_anything, word + 20000 - 200), VERDICT_UNDECIDED);
    assert_int_equal(judge_text(many_steps, word), VERDICT_UNDECIDED);
}

TEST(a_dfa_keeps_its_language)
{
    Random random = {3};
    for (uint32_t i = 0; i < 100; i++) {
        g_autoptr(Machine) dfa = random_machine(KIND_DFA, 2 + i % 6, 2 + i % 3, 2, &random, NULL);
        for (size_t t = 0; t < machine_transitions(dfa); t++)
            if (random_below(&random, 4) < i % 4)
                dfa->next[t] = NONE;
        g_autoptr(RestartingAutomaton) automaton = restarting_from_dfa(dfa, i % 2);
        g_autoptr(Naive) naive = naive_new(automaton);
        g_autoptr(Requirements) labelled = requirements_new(dfa->inputs);
        for (uint32_t w = 0; w < WORDS; w++) {
            uint8_t letters[LONGEST];
            Word word = random_word(LONGEST, &random, letters);
            requirements_add(labelled, (Requirement){naive_accepts(naive, word), word});
        }
        g_autoptr(Sample) sample = requirements_to_sample(labelled);
        assert_int_equal(simulate_errors(dfa, sample).wrong_sequences, 0);
    }
}

TEST(trimming_keeps_the_language)
{
    g_autoptr(Alphabet) alphabet = alphabet_numbered(2);
    Random random = {4};
    uint32_t trimmed = 0;
    for (uint32_t i = 0; i < 300; i++) {
        g_autoptr(RestartingAutomaton) whole = random_restarting(alphabet, true, &random),
                                       part = restarting_copy(whole);
        restarting_trim(part);
        trimmed += part->states < whole->states;
        g_autoptr(Naive) before = naive_new(whole), after = naive_new(part);
        for (uint32_t w = 0; w < WORDS; w++) {
            uint8_t letters[LONGEST];
            Word word = random_word(LONGEST, &random, letters);
            assert_int_equal(naive_accepts(before, word), naive_accepts(after, word));
        }
    }
    assert_true(trimmed > 20);
}

static void check_contradiction(const char *text, const char *message)
{
    g_autoptr(Document) document = parse_language(text);
    g_autoptr(GError) error = NULL;
    assert_false(requirements_sort(document->language->requirements, "file", &error));
    assert_contains(error->message, message);
}

TEST(requirements_are_sorted_and_contradictions_named)
{
    g_autoptr(Document) document =
        parse_language("accept: ba\nreject: b\naccept: b a\nprefer: ba -> b\naccept:\n");
    Requirements *requirements = document->language->requirements;
    assert_true(requirements_sort(requirements, "file", NULL));
    assert_int_equal(requirements->count, 4);
    assert_int_equal(requirements->of_kind[REQUIRE_ACCEPT], 2);
    assert_int_equal(requirements_at(requirements, 0).line, 5);
    check_contradiction("accept: ab\nreject: a\nreject: ab\n",
                        "file:3: says to reject a word that line 1 says to accept");
    check_contradiction("prefer: ab -> a\nprohibit: ab -> a\n",
                        "file:2: says to prohibit a simplification that line 1");
    check_contradiction("prefer: ab -> a\nreject: ab\naccept: a\n",
                        "rejects (line 2) to one that it accepts (line 3)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_search_of_all_computations),
        cmocka_unit_test(agrees_on_enough_words_to_be_worth_a_table),
        cmocka_unit_test(the_graph_of_descendants_never_rules_out_an_accepted_word),
        cmocka_unit_test(the_limit_counts_every_step_of_a_deterministic_computation),
        cmocka_unit_test(a_default_applies_only_where_no_instruction_matches),
        cmocka_unit_test(a_short_window_matches_only_at_the_end),
        cmocka_unit_test(a_deterministic_word_of_a_million_letters_is_decided),
        cmocka_unit_test(a_search_past_its_budget_leaves_the_word_undecided),
        cmocka_unit_test(a_dfa_keeps_its_language),
        cmocka_unit_test(trimming_keeps_the_language),
        cmocka_unit_test(requirements_are_sorted_and_contradictions_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
