#include "support/test.h"

#define DOOR                                                                                              \
    "digraph { __start0 -> shut; shut -> paid [label=\"coin/ok\"]; shut -> shut [label=\"push/locked\"];" \
    "paid -> shut [label=\"push/open\"];"

static void write_machines(void)
{
    write_file("door.dot", DOOR "}");
    write_file("full.dot", DOOR "paid -> paid [label=\"coin/back\"]; }");
    write_file("dfa.dot",
               "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=a]; q -> p [label=a]; "
               "q -> q [label=b]; }");
    write_file("moore.dot",
               "digraph { __start0 -> p; p [label=\"p|0\"]; q [label=\"q|1\"]; p -> q [label=a]; "
               "q -> p [label=a]; }");
}

static void assert_prints(const char *command, int status, const char *expected)
{
    g_autoptr(Outcome) outcome = shell("%s", command);
    assert_status(outcome, status);
    assert_string_equal(outcome->out, expected);
}

TEST(check_tells_contradictions_from_the_unseen)
{
    write_machines();
    write_file("s",
               "coin/ok push/open\n\npush/open push/open\ncoin/ok coin/? push/open\nkick/ouch\npush/?\n");
    assert_prints(
        "bench check door.dot s", 1,
        "s:3: step 1: contradiction: 'push' is answered with 'open', but the machine answers 'locked'\n"
        "s:3: step 2: contradiction: 'push' is answered with 'open', but the machine answers 'locked'\n"
        "s:4: step 2: never seen: state paid has no transition for 'coin'\n"
        "s:5: step 1: never seen: 'kick' is unknown to the machine\n"
        "sequences: 4\nerrors: 3\ncontradicted: 1\nnever_seen: 2\naccuracy: 0.2500\nconfirmed: 0.4286\n"
        "wrong_steps: 2\nunseen_steps: 2\nunchecked_steps: 1\n");
    assert_prints("head -1 s | bench check door.dot -", 0,
                  "sequences: 1\nerrors: 0\naccuracy: 1.0000\nstep_accuracy: 1.0000\nwrong_steps: 0\n");
    assert_prints("bench check s door.dot", 2, "");
    assert_prints("echo coin push | bench check door.dot -", 2, "");
    assert_prints("echo + coin | bench check door.dot -", 2, "");
}

TEST(check_on_words_and_logs)
{
    write_machines();
    write_file("w", "+ a\n- b\n+ b a\n+\n");
    assert_prints("bench check dfa.dot w", 1,
                  "w:3: step 1: never seen: state p has no transition for 'b'\n"
                  "w:4: step 0: contradiction: the word is positive, but the machine rejects it\n"
                  "sequences: 4\nerrors: 2\ncontradicted: 1\nnever_seen: 1\naccuracy: 0.5000\n"
                  "sensitivity: 0.3333\nspecificity: 1.0000\nbcr: 0.5000\nwrong_steps: 1\nunseen_steps: "
                  "1\nunchecked_steps: 1\n");
    write_file("log", "conn,dir,msg\nA,in,coin\nB,in,push\nA,out,ok\nB,out,locked\nA,in,push\nA,out,jam\n");
    assert_prints(
        "bench check door.dot log | head -1", 0,
        "log:7: step 2: contradiction: 'push' is answered with 'jam', but the machine answers 'open'\n");
}

TEST(check_finds_its_place_in_a_capture)
{
    write_file("m.dot", "digraph { __start0 -> p; p -> q [label=\"a/0\"]; q -> p [label=\"a/1\"];"
                        "p -> p [label=\"reset/0\"]; q -> p [label=\"reset/0\"]; p -> p [label=\"b/0\"]; }");
    assert_prints(
        "echo a/0 b/0 reset/0 a/1 a/1 a/1 | bench check m.dot - | grep -o 'step .: [a-z]*\\|wrong.*'", 0,
        "step 2: never\nstep 4: contradiction\nstep 6: contradiction\nwrong_steps: 2\n");
    write_file("late", "a/1 a/0 a/1\n");
    assert_prints("bench check m.dot late | grep wrong", 0, "wrong_steps: 3\n");
    assert_prints("bench check m.dot late --mid-run | grep 'errors\\|unchecked'", 0,
                  "errors: 0\nunchecked_steps: 1\n");
    assert_prints(
        "echo a/1 a/1 | bench check m.dot - --mid-run | grep -c 'step 2: never seen: the state is uncertain'",
        0, "1\n");
    assert_prints("bench check m.dot m.dot --mid-run", 2, "");
}

TEST(check_compares_machines_both_ways)
{
    write_machines();
    assert_prints("bench check door.dot full.dot", 1,
                  "equivalent: no\nlength: 2\ninput: coin coin\nfirst: door.dot does not define it\n"
                  "second: full.dot ends with the output 'back'\n");
    assert_prints("bench check full.dot door.dot | grep input", 0, "input: coin coin\n");
    assert_prints("bench check full.dot full.dot", 0, "equivalent: yes\n");
    write_file("mealy.dot", "digraph { __start0 -> p; p -> q [label=\"a/1\"]; q -> p [label=\"a/0\"]; }");
    assert_prints("bench check moore.dot mealy.dot", 0, "equivalent: yes\n");
}

TEST(an_initial_state_goes_to_the_last_machine)
{
    write_machines();
    assert_prints("echo push | bench predict door.dot - --initial paid", 0, "push/open\n");
    assert_prints("echo push/open | bench check door.dot - --initial paid | grep errors", 0, "errors: 0\n");
    assert_prints("bench check full.dot full.dot --initial paid | grep length", 0, "length: 1\n");
}

TEST(predict_marks_what_it_cannot_know)
{
    write_machines();
    g_autoptr(Outcome) door =
        shell("printf 'coin push\\ncoin coin push\\nkick\\n' | bench predict door.dot -");
    assert_string_equal(door->out, "coin/ok push/open\ncoin/ok coin/? push/?\nkick/?\n");
    assert_string_equal(door->err, "unknown: 3\n");
    assert_prints("echo a a | bench predict moore.dot -", 0, "/0 a/1 a/0\n");
    assert_prints("printf 'a b\\n/\\nb\\n' | bench predict dfa.dot -", 0, "+ a b\n-\n? b\n");
    assert_prints("printf '2 2\\n-1 1 a\\n1 2 a a\\n' | bench predict dfa.dot -", 0, "2 1\n1 1 a\n0 2 a a\n");
    assert_prints("printf 'session,input\\nA,coin\\nB,push\\nA,push\\n' | bench predict door.dot -", 0,
                  "trace,step,input,output\nA,1,coin,ok\nA,2,push,open\nB,1,push,locked\n");
    assert_prints("echo a | bench predict dfa.dot - -o w.abbadingo && cat w.abbadingo", 0, "1 1\n1 1 a\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(check_tells_contradictions_from_the_unseen),
        scratch_test(check_on_words_and_logs),
        scratch_test(check_finds_its_place_in_a_capture),
        scratch_test(check_compares_machines_both_ways),
        scratch_test(an_initial_state_goes_to_the_last_machine),
        scratch_test(predict_marks_what_it_cannot_know),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
