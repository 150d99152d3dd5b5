/* Circuits and DFAs through the commands. */
#include "support/test.h"

#include "base/random.h"

#include <string.h>

static void assert_run(const char *command, int status, const char *part)
{
    g_autoptr(Outcome) run = shell("(%s) 2>&1", command);
    assert_contains(run->out, part);
    assert_status(run, status);
}

static void need_program(const char *name)
{
    char *path = g_find_program_in_path(name);
    bool found = path;
    g_free(path);
    if (!found) {
        print_message("skipped: %s is not installed\n", name);
        skip();
    }
}

TEST(wide_circuits_are_compared_on_all_inputs)
{
    write_file("a.kiss2", ".i 14\n-0------------ p p 0\n-1------------ p q 1\n-------------- q p 0\n");
    write_file("cut.kiss2", ".i 14\n-0-----------0 x x 0\n-0-----------1 x x 0\n-1------------ x y 1\n"
                            "-------------- y z 0\n-0------------ z z 0\n-1------------ z y 1\n");
    write_file("gap.kiss2", ".i 14\n-0------------ p p 0\n-1------------ p q 1\n0------------- q p 0\n"
                            "1------0------ q p 0\n");
    assert_run("bench check a.kiss2 cut.kiss2", 0, "equivalent: yes");
    assert_run("bench check a.kiss2 gap.kiss2", 1,
               "length: 2\ninput: 01000000000000 10000001000000\nfirst: a.kiss2 ends with the output '0'\n"
               "second: gap.kiss2 does not define it\n");
    assert_run("bench info cut.kiss2", 0, "minimal: 2\n");
    assert_run("bench info cut.kiss2", 0, "complete: yes\n");
    assert_run("bench info gap.kiss2", 0, "complete: no\n");
    assert_run("bench convert cut.kiss2 --minimise -o m.kiss2 && bench check m.kiss2 a.kiss2 && cat m.kiss2",
               0, ".s 2\n");
    assert_run("bench convert a.kiss2 -o a.dot && bench check a.dot cut.kiss2 && bench info a.dot", 0,
               "transitions: 32768\n");
    assert_run("bench check gap.kiss2 a.dot", 1, "equivalent: no");
    assert_run("bench check a.kiss2 \"$FSMBENCH_SOURCE/targets/parity.kiss2\"", 1, "length: 1\n");
    assert_run("bench convert a.kiss2 --to svg", 0, "1&#45;&#45;");

    /* Two vectors to a line look like an Abbadingo file. */
    write_file("pairs", "00000000000010 00000000000011\n00000000000001 01010101010101\n");
    assert_run("bench predict a.kiss2 pairs", 0, "00000000000001/0 01010101010101/1\n");

    write_file("s.traces", "11011011101111/1 01110111011101/0\n11111111111111/1 11111111111111/0\n"
                           "10111111111111/1\nkick/0\n");
    assert_run("bench check gap.kiss2 s.traces", 1,
               "s.traces:2: step 2: never seen: state q has no transition for '11111111111111'\n"
               "s.traces:3: step 1: contradiction: '10111111111111' is answered with '1', but the machine "
               "answers '0'\ns.traces:4: step 1: never seen: 'kick' is unknown to the machine\n"
               "sequences: 4\nerrors: 3\n");
}

TEST(what_cannot_be_listed_is_refused)
{
    write_file("w.kiss2", ".i 30\n------------------------------ a a 0\n");
    assert_run("bench convert w.kiss2 -o w.dot", 2, "1073741824 transitions");
    assert_false(g_file_test("w.dot", G_FILE_TEST_EXISTS));
}

TEST(dont_care_outputs_never_contradict)
{
    write_file("open.kiss2", ".i 1\n- a a 1--\n1 a a --0\n");
    write_file("ones.kiss2", ".i 1\n0 a a 111\n1 a a 110\n");
    write_file("wrong.kiss2", ".i 1\n- a a 111\n");
    assert_run("echo 0/111 0/100 1/110 | bench check open.kiss2 -", 0, "errors: 0\n");
    assert_run("echo 0/111 1/111 | bench check open.kiss2 -", 1, "step 2: contradiction");
    assert_run("bench check open.kiss2 ones.kiss2 && bench check ones.kiss2 open.kiss2", 0,
               "equivalent: yes");
    assert_run("bench check wrong.kiss2 open.kiss2", 1, "input: 1\n");
    assert_run("bench convert open.kiss2 --to kiss2", 0, "- a a 1--\n1 a a --0\n");
}

enum { WIDTH = 40, STEPS = 300 };

/* Writes a circuit whose rows overlap, random inputs for it, and the answers as worked out here. */
static void write_wide_case(void)
{
    write_file("w.kiss2", ".i 40\n"
                          "1--------------------------------------- even odd 1--\n"
                          "0--------------------------------------- even even 0--\n"
                          "1--------------------------------------1 even odd -1-\n"
                          "--------------------1------------------- odd even 001\n"
                          "--------------------0------------------- odd odd 0-0\n");
    g_autoptr(GString) inputs = g_string_new(NULL), answers = g_string_new(NULL);
    Random random = {1};
    for (int step = 0, odd = 0; step < STEPS; step++) {
        char bits[WIDTH + 1] = {0};
        for (int bit = 0; bit < WIDTH; bit++)
            bits[bit] = "01"[random_below(&random, 2)];
        bool first = bits[0] == '1', middle = bits[20] == '1', last = bits[WIDTH - 1] == '1';
        g_string_append_printf(inputs, "%s\n", bits);
        g_string_append_printf(answers, "%d%d%d\n", !odd && first, !odd && first && last, odd && middle);
        odd = odd ? !middle : first;
    }
    write_file("inputs", inputs->str);
    write_file("answers", answers->str);
}

TEST(predict_and_c_answer_any_vector)
{
    write_wide_case();
    assert_run("tr '\\n' ' ' < inputs | bench predict w.kiss2 - | tr ' ' '\\n' | cut -d/ -f2 | cmp - answers",
               0, "");
    assert_run(
        "bench convert w.kiss2 -o w.c && cc -std=c99 -pedantic -Wall -Wextra -Werror -DMACHINE_MAIN w.c && "
        "./a.out < inputs | cmp - answers && echo 01 | ./a.out",
        0, "?\n");
}

TEST(verilog_answers_any_vector)
{
    need_program("iverilog");
    write_wide_case();
    write_file(
        "bench.v",
        "module bench; reg clk = 0, reset = 1; reg [39:0] in, inputs [0:299]; wire [2:0] out; wire known;\n"
        "integer i; machine tested(clk, reset, in, out, known);\n"
        "initial begin $readmemb(\"inputs\", inputs); #1 clk = 1; #1 clk = 0; reset = 0;\n"
        "for (i = 0; i < 300; i = i + 1) begin\n"
        "in = inputs[i]; #1 if (known) $display(\"%b\", out); clk = 1; #1 clk = 0; end end endmodule\n");
    assert_run(
        "bench convert w.kiss2 -o w.v && iverilog -g2001 -o run bench.v w.v && vvp run | cmp - answers", 0,
        "");
}

TEST(all_that_yosys_exports_is_read)
{
    need_program("yosys");
    write_file(
        "designs.v",
        "module ring(input clk, output y); (* fsm_encoding = \"auto\" *) reg [1:0] s;\n"
        "always @(posedge clk) case (s) 0: s <= 1; 1: s <= 2; 2: s <= 0; endcase\n"
        "assign y = s == 2; endmodule\n"
        "module free(input clk, input a, output y); reg [1:0] s; always @(posedge clk) case (s)\n"
        "0: s <= a ? 1 : 0; 1: s <= a ? 2 : 0; 2: s <= a ? 2 : 1; endcase assign y = s == 2; endmodule\n"
        "module lock(input clk, input rst, input [15:0] k, output y); reg [1:0] s;\n"
        "always @(posedge clk, posedge rst) if (rst) s <= 0; else case (s)\n"
        "0: if (k[0]) if (k[1]) if (k[2]) if (k[3]) if (k[4]) if (k[5]) if (k[6]) s <= 1;\n"
        "1: if (k[7]) if (k[8]) if (k[9]) if (k[10]) if (k[11]) if (k[12]) if (k[13]) s <= 2;\n"
        "2: if (k[14]) s <= 0; endcase\nassign y = s == 2; endmodule\n");
    write_file("extract",
               "proc; opt -nosdff -nodffe; fsm_detect; fsm_extract; fsm_opt; opt_clean; fsm_opt\n");
    assert_run("save() { yosys -q -p \"read_verilog designs.v; hierarchy -top $1; script extract; fsm_export "
               "$2\"; }; "
               "for m in ring free lock; do save $m \"-o $m.kiss2\"; done; "
               "save lock '-origenc -o lock-coded.kiss2'; grep -h '^.[ir]' ring.kiss2 free.kiss2 lock.kiss2",
               0, ".i 0\n.r s0\n.i 1\n.r s-1\n.i 15\n.r s0\n");
    assert_run("bench info ring.kiss2", 0, "minimal: 3\n");
    assert_run("bench info free.kiss2", 2, "--initial");
    assert_run("bench info free.kiss2 --initial s0", 0, "minimal: 3\n");
    assert_run("bench info lock.kiss2", 0, "minimal: 3\n");
    assert_run("bench check lock.kiss2 lock-coded.kiss2", 0, "equivalent: yes");
}

TEST(dfas_are_the_words_that_they_accept)
{
    write_file("short.dot", "digraph { q [peripheries=2] I->p p->q [label=x] q->q [label=x] }");
    write_file("long.dot", "digraph { q [peripheries=2] r [peripheries=2] I->p p->q [label=x] q->r [label=x] "
                           "r->q [label=x] p->dead [label=y] dead->worse [label=z] }");
    write_file("more.dot", "digraph { q [peripheries=2] I->p p->q [label=x] q->q [label=x] p->t [label=y] "
                           "t->q [label=y] }");
    write_file("none.dot", "digraph { I->p p->q [label=x] q->p [label=y] }");
    assert_run("bench check short.dot long.dot && bench check long.dot short.dot", 0, "equivalent: yes");
    assert_run("bench check short.dot more.dot", 1,
               "input: y y\nfirst: short.dot rejects it\nsecond: more.dot accepts it\n");
    assert_run("bench info long.dot", 0, "minimal: 2\n");
    assert_run("bench info none.dot", 0, "minimal: 1\n");
    assert_run(
        "bench convert long.dot --minimise -o m.dot && bench check m.dot short.dot && bench info m.dot", 0,
        "states: 2\n");
    assert_run("bench info \"$FSMBENCH_SOURCE/targets/tomita/tomita1.dot\"", 0, "minimal: 2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(wide_circuits_are_compared_on_all_inputs),
        scratch_test(what_cannot_be_listed_is_refused),
        scratch_test(dont_care_outputs_never_contradict),
        scratch_test(predict_and_c_answer_any_vector),
        scratch_test(verilog_answers_any_vector),
        scratch_test(all_that_yosys_exports_is_read),
        scratch_test(dfas_are_the_words_that_they_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
