#include "support/test.h"

static void write_examples(void)
{
    write_file("anbn.grammar", "alphabet: a b\nstates: 3\nlookahead: 3\ninstructions: 6\nS -> aSb | ab\n");
    write_file("anbn.ra", "alphabet: a b\nlookahead: 3\nq aabb -> restart ab\nq ¢ab$ -> accept\n");
    write_file("words.req", "accept: ab\naccept: aabb\nreject: abab\nreject: a\n");
}

/* Checks the status, and that the output or the messages hold `part`. */
#define expect(command, expected, part)                           \
    do {                                                          \
        g_autoptr(Outcome) outcome = shell("(%s) 2>&1", command); \
        assert_status(outcome, expected);                         \
        assert_contains(outcome->out, part);                      \
    } while (0)

TEST(from_grammar_to_words_to_a_tested_automaton)
{
    write_examples();
    expect("bench generate sample anbn.grammar --all --length 8 -o all.abbadingo && bench info all.abbadingo",
           0, "sequences: 511\npositives: 4\n");
    expect("bench infer all.abbadingo --method restarting -o learned.restarting", 0,
           "states: 3\nlookahead: 3\ninstructions: 2\nerrors: 0\n");
    expect("bench check learned.restarting anbn.grammar", 0,
           "equivalent: yes\ntested: every word up to length 14");
    expect("bench check learned.restarting anbn.ra", 0, "equivalent: yes");
    expect("bench check learned.restarting all.abbadingo", 0, "sequences: 511\nerrors: 0\n");
    expect("bench info learned.restarting", 0, "kind: restarting\nmodel: R\ndeterministic: yes\nstates: 3\n");
    expect(
        "(head -n 1 all.abbadingo; tail -n +2 all.abbadingo | sort -r) | bench infer - --method restarting | "
        "cmp - learned.restarting",
        0, "errors: 0");
}

TEST(infer_says_when_it_cannot)
{
    write_examples();
    expect("bench infer words.req --set lookahead=0 --set instructions=1 --max-states 3 --evaluations 5000",
           1, "found no restarting automaton with at most 3 states that meets every requirement");
    expect("bench infer words.req --max-states 2", 2, "at least 3 states");
    expect("bench infer anbn.grammar", 2, "'bench generate sample' draws some");
    expect("echo 'accept: a' | bench infer -", 2, "no word is rejected");
    expect("echo a/0 | bench infer - --method hoffmann", 2, "need words labelled accepted or rejected");
    expect("echo 'reject: ab' | cat words.req - | bench infer -", 2, ":5: says to reject a word that line 1");
    expect("bench infer words.req -o words.req", 2, "overwrite");
    expect("bench infer words.req -o out.kiss2", 2, "Mealy machines, Moore machines and DFAs only");
    expect("bench infer words.req --method edsm", 0, "digraph");
}

TEST(check_lists_what_is_unmet)
{
    write_examples();
    write_file("wrong.req",
               "accept: aab\nreject: ab\nreject: c\nprefer: abab -> ab\nprohibit: aabb -> ab\naccept: ab\n");
    expect("bench check anbn.ra wrong.req", 1,
           "wrong.req:1: should accept aab, but rejects it\n"
           "wrong.req:2: should reject ab, but accepts it\n"
           "wrong.req:3: should reject c, but a symbol is unknown to the automaton\n"
           "wrong.req:4: should prefer abab -> ab, but no cycle makes it\n"
           "wrong.req:5: should prohibit aabb -> ab, but one cycle can make it\n"
           "sequences: 6\nerrors: 5\n");
    expect("echo 'steps: 3' | cat anbn.ra - | bench check - words.req", 1, "errors: 1\nundecided: 1\n");
    expect("echo 'q abab -> restart ab' | cat anbn.ra - | bench check - anbn.grammar", 1, "input: abab\n");
}

TEST(predict_labels_and_explains)
{
    write_examples();
    expect("printf 'aabb\\na a b\\nabc\\n' | bench predict anbn.ra -", 0, "+ aabb\n- a a b\n? abc\n");
    expect("printf 'aaabbb\\naabbb\\n' | bench predict anbn.ra - --explain", 0,
           "aaabbb: accepted\n"
           "  ¢a[aabb]b$   q aabb -> restart ab\n"
           "  ¢[aabb]$     q aabb -> restart ab\n"
           "  [¢ab$]       q ¢ab$ -> accept\n"
           "aabbb: rejected\n"
           "  ¢[aabb]b$   q aabb -> restart ab\n"
           "  ¢abb[$]     no instruction accepts at $ in q\n");
    expect("echo 'steps: 3' >> anbn.ra; echo aaabbb | bench predict anbn.ra - --explain", 0, "undecided");
}

TEST(convert_draws_and_loses_nothing)
{
    write_examples();
    expect("bench convert anbn.ra --to svg", 0, "aabb → ab");
    expect("bench convert anbn.ra --to dot | bench info -", 2, "only pictures an automaton");
    expect("bench convert words.req --to abbadingo | bench convert - --to requirements", 0, "reject: abab\n");
    expect("echo 'prefer: aabb -> ab' | cat words.req - | bench convert - --to abbadingo", 2,
           "would be lost");
    expect("bench generate machine --kind dfa --states 5 -o m.dot && bench convert m.dot -o m.ra && "
           "bench generate sample m.dot --sequences 200 | bench check m.ra - && bench check m.ra m.dot",
           0, "errors: 0\n");
}

static void write_experiment(const char *files, const char *methods)
{
    g_autofree char *text = g_strdup_printf(
        "name: e\ntargets: [{files: %s}]\nsamples: {sequences: 2, length: 2}\nbudget: {evaluations: 30000}\n"
        "methods: [%s]\n",
        files, methods);
    write_file("e.yaml", text);
}

#define RESULTS(columns)                                                                          \
    "python3 -c \"import sqlite3; print(sqlite3.connect('results/e.db').execute('select " columns \
    " from results order by target, method').fetchall())\""

TEST(experiments_feed_back_counterexamples)
{
    write_examples();
    write_experiment("[anbn.grammar, anbn.ra]", "{use: restarting, feedback: [none, counterexamples]}");
    expect(
        "bench run e.yaml --no-report >/dev/null 2>&1; " RESULTS("solved, compact, equivalent, rounds > 1"),
        0, "[(1, 1, 1, 1), (1, 1, 0, None), (1, 1, 1, 1), (1, 1, 0, None)]");
    write_experiment("words.req", "{use: restarting}");
    expect("bench run e.yaml --no-report >/dev/null 2>&1; " RESULTS("solved, equivalent"), 0, "[(1, None)]");
}

TEST(labelled_words_and_dfas_are_targets_too)
{
    write_file("w.train", "4 2\n1 2 0 1\n1 4 0 0 1 1\n0 1 0\n0 2 1 0\n");
    write_file("w.test", "2 3\n1 2 0 1\n0 1 2\n");
    write_experiment("w.train, test: w.test", "{use: [restarting, hoffmann]}");
    expect("bench run e.yaml >/dev/null 2>&1; " RESULTS("solved, equivalent, accuracy"), 0,
           "[(1, None, 0.5), (1, None, 0.5)]");
    expect("bench show results/e.db $(" RESULTS("run") " | grep -o '[0-9]*' | head -n 1) --replay", 0,
           "lookahead");
    write_experiment("m.dot", "{use: restarting, feedback: counterexamples, max_states: none}");
    expect("bench generate machine --kind dfa --states 3 -o m.dot && bench run e.yaml --no-report >/dev/null "
           "2>&1; " RESULTS("solved, equivalent"),
           0, "[(1, 1)]");
}

TEST(verdicts_on_languages_count_what_passes_the_test)
{
    write_examples();
    write_experiment("anbn.grammar", "{use: restarting, feedback: [counterexamples, none]}");
    expect("bench run e.yaml", 0, "no clear difference");
    expect("bench report e.yaml --format markdown", 0, "equivalent (points)");
}

TEST(bounds_hold_unless_they_are_lifted)
{
    write_examples();
    write_file("three.req", "lookahead: 0\naccept:\nreject: a\nreject: aa\naccept: aaa\nreject: aaaa\n");
    expect("bench infer three.req --set states=9", 0, "errors: 0");
    expect("bench infer three.req --set states=9 --max-states 3 --evaluations 5000", 1, "states: 3");
    write_file("blind.grammar", "lookahead: 0\nS -> aSb | ab\n");
    write_experiment("blind.grammar",
                     "{use: restarting, feedback: counterexamples, max_states: [2m-1, none]}");
    expect("bench run e.yaml --no-report --set budget.evaluations=300000 >/dev/null 2>&1; " RESULTS(
               "equivalent"),
           0, "[(0,), (1,)]");
    write_experiment("anbn.grammar", "{use: restarting, max_states: 2}");
    expect("bench run e.yaml --no-report", 1, "at least 3 states");
}

TEST(words_can_be_held_out)
{
    write_examples();
    expect("bench generate sample anbn.grammar --all --length 8 -o all.req && echo 'prefer: aabb -> ab' >> "
           "all.req && "
           "bench infer all.req --holdout 0.1 --evaluations 20000",
           0, "holdout_sequences: 51\nholdout_accuracy: 1.000\n");
    write_file("odd.req", "accept: a\nreject: b\n");
    expect("bench infer odd.req --holdout 0.5 --set patience=0", 0, "holdout_sequences: 1\n");
}

TEST(a_method_of_the_wrong_kind_is_refused_before_any_run)
{
    write_examples();
    write_experiment("anbn.grammar", "{use: restarting}, {use: edsm}");
    expect("bench run e.yaml", 2, "edsm");
    write_file("door.traces", "a/0 b/1\n");
    write_experiment("door.traces", "{use: hoffmann}");
    expect("bench run e.yaml", 2, "door.traces: restarting automata need words labelled");
    write_experiment("words.req", "{use: hoffmann, feedback: counterexamples}");
    expect("bench run e.yaml", 2, "feedback");
    assert_false(g_file_test("results/e.db", G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(from_grammar_to_words_to_a_tested_automaton),
        scratch_test(infer_says_when_it_cannot),
        scratch_test(check_lists_what_is_unmet),
        scratch_test(predict_labels_and_explains),
        scratch_test(convert_draws_and_loses_nothing),
        scratch_test(experiments_feed_back_counterexamples),
        scratch_test(labelled_words_and_dfas_are_targets_too),
        scratch_test(verdicts_on_languages_count_what_passes_the_test),
        scratch_test(bounds_hold_unless_they_are_lifted),
        scratch_test(words_can_be_held_out),
        scratch_test(a_method_of_the_wrong_kind_is_refused_before_any_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
