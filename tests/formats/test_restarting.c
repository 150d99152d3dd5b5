#include "support/test.h"

#include "support/languages.h"
#include "support/naive_restarting.h"

static char *rendered(const Document *document)
{
    g_autoptr(GError) error = NULL;
    GString *text = document_render(document, NULL, &error);
    assert_no_error(error);
    return g_string_free(text, false);
}

static void check_reads_as(const char *text, const char *expected)
{
    g_autoptr(Document) document = parse_language(text), again = parse_language(expected);
    g_autofree char *first = rendered(document), *second = rendered(again);
    assert_string_equal(first, expected);
    assert_string_equal(second, expected);
}

TEST(automata_survive_a_round_trip_with_any_symbols)
{
    const char *const names[][2] = {{"a", "b"},   {"$", "^"},     {"the", "big dog"}, {"é", "ε"},
                                    {"->", "|"},  {"#", "\""},    {"-", "="},         {"a", "aa"},
                                    {"\\", "\n"}, {"move", "x:"}, {"-", ">"},         {"¢", "reject"}};
    Random random = {1};
    for (uint32_t i = 0; i < 600; i++) {
        g_autoptr(Alphabet) alphabet = alphabet_new(names[i % G_N_ELEMENTS(names)], 2, NULL);
        g_autoptr(RestartingAutomaton) automaton = random_restarting(alphabet, false, &random);
        restarting_sort(automaton);
        automaton->step_limit = i % 3;
        g_autofree char *text = rendered(&(Document){.language = &(Language){.automaton = automaton}});
        g_autoptr(Document) document = parse_language(text);
        const RestartingAutomaton *read = document->language->automaton;
        assert_string_equal(read->alphabet->names[1], alphabet->names[1]);
        assert_int_equal(read->count, automaton->count);
        assert_int_equal(read->states, automaton->states);
        assert_int_equal(read->step_limit, automaton->step_limit);
        assert_memory_equal(read->instructions, automaton->instructions, read->count * sizeof(Instruction));
        assert_memory_equal(read->defaults, automaton->defaults, read->states * sizeof(uint32_t));
    }
}

TEST(files_are_read_as_people_type_them)
{
    check_reads_as("\xef\xbb\xbf# title\r\nLookahead : 1\r\n\r\nALPHABET:\tb a\r\nstart: p\r\n"
                   "q a b→RESTART ε # gone\r\n  p ^a => move q\r\n",
                   "alphabet: a b\nlookahead: 1\n\np ¢a -> move q\ndefault: p -> move p\n\n"
                   "q ab -> restart \"\"\ndefault: q -> move q\n");
    check_reads_as("S ::= ( S ) S|λ\nS -> \"if\" T\nT -> x\nreject: (\n",
                   "alphabet: ( ) if x\n\nS -> ( S ) S | \"\" | if T\nT -> x\n\nreject: (\n");
    check_reads_as("S -> aSb | ba | ε\n", "alphabet: a b\n\nS -> a S b | b a | \"\"\n");
    check_reads_as("alphabet: a b\nS->aSb|ab\n", "alphabet: a b\n\nS -> a S b | a b\n");
    check_reads_as("Accept:\naccept: a b\nreject:ba\nprefer: ab->\nstates: 3\n",
                   "alphabet: a b\nstates: 3\n\naccept: \"\"\naccept: ab\nreject: ba\nprefer: ab -> \"\"\n");
    check_reads_as("accept: a#a # the middle is a symbol\n", "alphabet: \"#\" a\n\naccept: a \"#\" a\n");
    check_reads_as("alphabet: the dog\naccept: the dog\n", "alphabet: dog the\n\naccept: the dog\n");
}

#define AUTOMATON "alphabet: a b\nlookahead: 1\n"

TEST(faults_are_named_with_their_lines)
{
    const char *const cases[][2] = {
        {AUTOMATON "q a -> accept\n", "file:3: a window has one symbol more than the lookahead"},
        {AUTOMATON "q aba -> accept\n", "file:3: a window has one symbol more"},
        {AUTOMATON "q $a -> accept\n", "file:3: ¢ can only stand first, and $ last"},
        {AUTOMATON "q a$ -> restart a\n", "file:3: a restart keeps the window's ¢ and $"},
        {AUTOMATON "q ¢a -> restart\n", "file:3: a restart keeps"},
        {AUTOMATON "q ab -> restart ba\n", "file:3: a restart must shorten"},
        {AUTOMATON "q $ -> move q\n", "file:3: the head cannot move past $"},
        {AUTOMATON "q ac -> accept\n", "file:3: 'c' is not in the alphabet"},
        {AUTOMATON "q ab -> move r\n", "file:3: the state 'r' has neither"},
        {AUTOMATON "q ab -> stop\n", "file:3: expected 'move STATE'"},
        {AUTOMATON "default: q -> restart\n", "file:3: a default cannot restart"},
        {AUTOMATON "default: q -> accept\ndefault: q -> reject\n",
         "file:4: the state 'q' already has a default"},
        {AUTOMATON "lookahead: 2\nq ab -> accept\n", "file:3: 'lookahead' is already given on line 2"},
        {AUTOMATON "start: r\nq ab -> accept\n", "file:3: no rule begins with 'r'"},
        {"alphabet: a\nq a -> accept\n", "needs the lines 'alphabet:' and 'lookahead:'"},
        {"alphabet: a\nlookahead: 8\nq a -> accept\n", "file:2: "},
        {"alphabet: a\nS -> a Tail\n",
         "file:2: 'Tail' is neither a variable with a rule nor in the alphabet"},
        {"S -> a Stop | b\n", "file:1: 'Stop' is neither"},
        {"alphabet: a, b\nS -> b\n", "file:1: symbols stand between blanks, without commas"},
        {"alphabet: a\nS -> a S\n", "derives no word"},
        {"alphabet: a\nS -> a |\n", "file:2: an alternative is missing"},
        {"alphabet: a S\nS -> a\n", "file:2: 'S' is both"},
        {"alphabet: a b c\ntest_length: 20\nS -> a\n", "file:2: the words up to this length"},
        {"accept: ab aabb\n", "file:1: this looks like several words"},
        {"accept: a\nacept: b\n", "file:2: unknown key 'acept' (did you mean 'accept'?)"},
        {"My words\naccept: a\n", "file:1: expected 'key: value'"},
        {"accept: \"a\n", "file:1: a quotation mark is not closed"},
        {"accept: ¢a$\n", "file:1: words are written without"},
        {"prefer: a -> ab\n", "file:1: a simplification must shorten"},
        {"states: 2\naccept: a\n", "file:1: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Document) document = document_parse("file", cases[i][0], strlen(cases[i][0]), NULL, &error);
        if (document)
            fail_msg("read as %s: %s", document->format, cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(traces_that_resemble_keys_stay_traces)
{
    const char *const texts[] = {"start:/ok stop:/ok\n", "accept:now/yes\n", "go/1 states:/2\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Document) document = document_parse("file", texts[i], strlen(texts[i]), NULL, NULL);
        assert_non_null(document);
        assert_string_equal(document->format, "traces");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(automata_survive_a_round_trip_with_any_symbols),
        cmocka_unit_test(files_are_read_as_people_type_them),
        cmocka_unit_test(faults_are_named_with_their_lines),
        cmocka_unit_test(traces_that_resemble_keys_stay_traces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
