#include "support/test.h"

#include "automata/restarting/language_test.h"
#include "support/languages.h"

/* The shipped languages, defined a second way. */
static const struct {
    const char *name, *pattern;
} definitions[] = {
    {"L0", "^(aaa)*$"},
    {"L1", "^(aaaa)*$"},
    {"L2", "^(aaaaa)*$"},
    {"L3", "^(aa)*(bbb)*$"},
    {"L4", "^(a(?1)bb|)$"},
    {"L5", "^((a|\\((?1)\\))(\\+(?2))*)$"},
    {"anbn", "^(a(?1)b|)$"},
    {"ancbn", "^(a(?1)b|c)$"},
    {"dyck1", "^((?:\\((?1)\\))*+)$"},
    {"dyck2", "^((?:\\((?1)\\)|\\[(?1)\\])*+)$"},
    {"wcwr", "^(a(?1)a|b(?1)b|c)$"},
};

static void check_labels(const Requirements *words, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    for (uint32_t i = 0; i < words->count; i++) {
        Requirement labelled = requirements_at(words, i);
        char text[LONGEST_WORD + 1] = "";
        for (uint32_t at = 0; at < labelled.word.length; at++)
            text[at] = words->alphabet->names[labelled.word.letters[at] - FIRST_LETTER][0];
        if (g_regex_match(regex, text, 0, NULL) != (labelled.kind == REQUIRE_ACCEPT))
            fail_msg("'%s' has the wrong label for %s", text, pattern);
    }
}

static void check_language(const Language *language, const char *pattern)
{
    uint32_t size = language->requirements->alphabet->size, length = size > 2 ? 6 : 10;
    g_autoptr(Members) members = members_new(language, length, NULL);
    g_autoptr(Requirements) words = requirements_new(members_alphabet(members));
    examples_list(members, words);
    assert_int_equal(words->count, words_up_to(size, length));
    for (uint32_t i = 0; i < words->count; i++)
        assert_int_equal(members_judge(members, requirements_at(words, i).word),
                         requirements_at(words, i).kind);
    g_auto(Lexicon) drawn = {0};
    examples_draw(members, example_shape(300, LONGEST_WORD), &(Random){1}, &drawn, words);
    assert_true(drawn.words.count >= (size > 1 ? 300 : 90));
    check_labels(words, pattern);
}

TEST(shipped_grammars_define_their_languages)
{
    for (size_t i = 0; i < G_N_ELEMENTS(definitions); i++) {
        g_autoptr(Document) document = shipped_language(definitions[i].name);
        check_language(document->language, definitions[i].pattern);
    }
}

TEST(grammars_may_have_empty_cyclic_and_useless_rules)
{
    g_autoptr(Document) cyclic =
        parse_language("S -> A | S S | \"\"\nA -> S | a B b | U\nB -> B B B | S\nU -> U a\n");
    check_language(cyclic->language, "^((?:a(?1)b)*+)$");
    g_autoptr(Document) left_recursive = parse_language("start: S\nO -> \"\" | b\nS -> S a O | O\n");
    check_language(left_recursive->language, "^b?(ab?)*$");
}

TEST(an_automaton_can_define_the_language)
{
    g_autoptr(Document) reducing =
        parse_language("alphabet: a b\nlookahead: 3\nq aabb -> restart ab\nq ¢ab$ -> accept\n");
    check_language(reducing->language, "^(a(?1)b|ab)$");
    g_autoptr(Document) finite_state = parse_language(
        "alphabet: a b\nlookahead: 0\neven a -> move odd\nodd a -> move even\neven $ -> accept\n");
    check_language(finite_state->language, "^b*(ab*ab*)*$");
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(LanguageTest) test =
            language_test_new((i ? reducing : finite_state)->language, 1, "file", NULL);
        /* Only 43 words a^n b^n have 15 to 100 letters. */
        assert_int_equal(language_test_fresh_words(test)->of_kind[REQUIRE_ACCEPT], i ? 43 : FRESH_WORDS / 2);
    }
}

static RestartingAutomaton *automaton_of(const char *text)
{
    g_autoptr(Document) document = parse_language(text);
    return restarting_copy(document->language->automaton);
}

TEST(the_test_catches_an_automaton_that_is_wrong_only_on_long_words)
{
    g_autoptr(Document) target = parse_language("alphabet: a b\ntest_length: 6\nS -> aaSbb | \"\"\n");
    g_autoptr(LanguageTest) test = language_test_new(target->language, 1, "file", NULL);
    g_autoptr(RestartingAutomaton) right = automaton_of(
        "alphabet: a b\nlookahead: 5\nq ¢$ -> accept\nq ¢aabb$ -> accept\nq aaabbb -> restart ab\n");
    g_autoptr(RestartingAutomaton) wrong = automaton_of(
        "alphabet: a b\nlookahead: 5\nq ¢$ -> accept\nq ¢aabb$ -> accept\nq aaaabb -> restart aa\n");
    assert_true(language_test_run(test, right).passed);
    assert_true(language_test_run(test, right).accuracy == 1);
    assert_false(language_test_run(test, wrong).passed);
    assert_true(language_test_run(test, wrong).accuracy < 1);
}

TEST(choices_that_are_costly_to_search_hold_nothing_up)
{
    g_autoptr(Document) searching =
        parse_language("alphabet: ( )\nlookahead: 1\nq ¢$ -> accept\nq () -> restart\nq () -> move q\n");
    g_autoptr(Document) grammar = shipped_language("dyck1");
    g_autoptr(RestartingAutomaton) leftmost =
        automaton_of("alphabet: ( )\nlookahead: 1\nq ¢$ -> accept\nq () -> restart\n");
    g_autoptr(LanguageTest) by_automaton = language_test_new(searching->language, 1, "file", NULL);
    assert_int_equal(language_test_fresh_words(by_automaton)->count, FRESH_WORDS);
    assert_true(language_test_run(by_automaton, leftmost).passed);
    g_autoptr(LanguageTest) by_grammar = language_test_new(grammar->language, 1, "file", NULL);
    assert_true(language_test_run(by_grammar, searching->language->automaton).passed);
}

TEST(neither_examples_nor_feedback_give_away_fresh_words)
{
    g_autoptr(Document) target = shipped_language("L4");
    g_autoptr(LanguageTest) test = language_test_new(target->language, 7, "file", NULL);
    const Requirements *fresh = language_test_fresh_words(test);
    assert_int_equal(fresh->of_kind[REQUIRE_ACCEPT], 29); /* a^n b^2n for n from 5 to 33 */
    assert_int_equal(fresh->count, FRESH_WORDS);
    g_auto(Lexicon) secret = {0};
    for (uint32_t i = 0; i < fresh->count; i++) {
        assert_true(requirements_at(fresh, i).word.length > 14);
        assert_true(lexicon_add(&secret, requirements_at(fresh, i).word));
    }
    g_autoptr(Requirements) given = language_test_examples(test, 2000, 30, &(Random){1});
    uint32_t examples = given->count;
    g_autoptr(RestartingAutomaton) accepts_all =
        automaton_of("alphabet: a b\nlookahead: 0\ndefault: q -> accept\n");
    assert_true(language_test_run(test, accepts_all).accuracy == 0.5);
    assert_true(language_test_counterexamples(test, accepts_all, NONE, (Deadline){0}, given) >
                words_up_to(2, 14) + 1000);
    assert_int_equal(requirements_at(given, examples).word.length, 1);
    for (uint32_t i = 0; i < given->count; i++)
        assert_int_equal(lexicon_find(&secret, requirements_at(given, i).word), NONE);
}

TEST(fixed_requirements_join_the_examples_and_must_be_true)
{
    g_autoptr(Document) target =
        parse_language("alphabet: a b\nstates: 4\nS -> aSb | ab\nprefer: aabb -> ab\n");
    g_autoptr(LanguageTest) test = language_test_new(target->language, 1, "file", NULL);
    g_autoptr(Requirements) examples = language_test_examples(test, 10, 8, &(Random){1});
    assert_int_equal(examples->count, 11);
    assert_int_equal(examples->of_kind[REQUIRE_PREFER], 1);
    assert_int_equal(examples->bounds.states, 4);

    g_autoptr(Document) false_claim = parse_language("alphabet: a b\nS -> aSb | ab\naccept: ba\n");
    g_autoptr(GError) error = NULL;
    assert_false(language_test_check(false_claim->language, "file", &error));
    assert_contains(error->message, "file:3: says to accept a word that is not in the language");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_grammars_define_their_languages),
        cmocka_unit_test(grammars_may_have_empty_cyclic_and_useless_rules),
        cmocka_unit_test(an_automaton_can_define_the_language),
        cmocka_unit_test(the_test_catches_an_automaton_that_is_wrong_only_on_long_words),
        cmocka_unit_test(choices_that_are_costly_to_search_hold_nothing_up),
        cmocka_unit_test(neither_examples_nor_feedback_give_away_fresh_words),
        cmocka_unit_test(fixed_requirements_join_the_examples_and_must_be_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
