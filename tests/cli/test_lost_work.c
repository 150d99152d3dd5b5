/* No command destroys its input, drops its result, or dies for want of memory. */
#include "support/test.h"

#include <stdbool.h>

static void assert_fails(const char *command, const char *part)
{
    g_autoptr(Outcome) run = shell("%s", command);
    assert_status(run, 2);
    assert_contains(run->err, part);
}

static void assert_succeeds(const char *command)
{
    g_autoptr(Outcome) run = shell("%s", command);
    assert_status(run, 0);
}

TEST(no_command_writes_over_what_it_reads)
{
    write_file("m.dot", "digraph { a -> a [label=\"x/0\"] }");
    write_file("s.traces", "x/0 x/0\n");
    assert_succeeds("ln -s m.dot soft.dot && ln m.dot hard.dot && cat m.dot s.traces > before");
    static const char *const commands[] = {
        "bench convert m.dot -o m.dot",
        "bench convert m.dot --minimise -o soft.dot",
        "bench convert soft.dot -o hard.dot",
        "bench convert - -o m.dot < m.dot",
        "bench convert s.traces -o ./s.traces",
        "bench infer - --to dot -o s.traces < s.traces",
        "bench predict m.dot s.traces -o s.traces",
        "bench predict m.dot s.traces --to traces -o m.dot",
        "bench generate sample m.dot --to traces -o soft.dot",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_fails(commands[i], "a file that this command reads");
    assert_succeeds("cat m.dot s.traces | cmp - before");
}

TEST(an_unknown_extension_is_refused_before_anything_is_read)
{
    static const char *const commands[] = {"convert missing", "infer missing", "predict missing missing",
                                           "generate sample missing", "generate machine"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command = g_strdup_printf("bench %s -o out.docx", commands[i]);
        assert_fails(command, "unknown file extension 'docx'");
    }
}

TEST(a_result_that_cannot_be_written_is_saved_elsewhere)
{
    /* Only a machine of 510 states fits, which is too many to draw. */
    g_autoptr(GString) trace = g_string_new(NULL);
    for (int step = 1; step <= 510; step++)
        g_string_append(trace, step < 510 ? "x/0 " : "x/1\n");
    write_file("s.traces", trace->str);
    write_file("big.dot", "mine");
    assert_fails("bench infer s.traces --method rpni -o big.svg", "was saved as big-2.dot");
    assert_succeeds("bench check big-2.dot s.traces && test \"$(cat big.dot)\" = mine");

    assert_fails("bench infer s.traces --method rpni > /dev/full", "was saved as inferred.dot");
    assert_succeeds("cmp inferred.dot big-2.dot");

    assert_succeeds(
        "(ulimit -f 1; bench infer s.traces --method rpni -o small.dot 2>/dev/null) | cmp - big-2.dot");
    assert_false(g_file_test("small.dot", G_FILE_TEST_EXISTS));

    write_file("words.dat", "2 1\n1 1 a\n0 2 a a\n");
    assert_fails("bench infer words.dat --method restarting --evaluations 2000 -o /dev/full",
                 "was saved as inferred.restarting");
}

TEST(a_huge_and_empty_table_is_refused)
{
    g_autoptr(GString) chain = g_string_new("digraph {\n");
    for (int edge = 0; edge < 9000; edge++)
        g_string_append_printf(chain, "s%d -> s%d [label=\"i%d/0\"]\n", edge, edge + 1, edge);
    write_file("chain.dot", g_string_append(chain, "}\n")->str);
    assert_fails("bench info chain.dot", "9001 states with 9000 inputs are past the limit");
}

TEST(work_past_the_memory_limit_is_refused)
{
    Outcome *trial = shell("ulimit -v 2000000 && bench --version");
    bool starts = trial->status == 0;
    outcome_free(trial);
    if (!starts) {
        print_message("skipped: this build cannot start under a limit on memory\n");
        skip();
    }
    assert_fails("ulimit -v 2000000; bench generate machine --states 100000000", "of memory");
    assert_fails("ulimit -v 2000000; bench generate sample --states 4 --sequences 1e6 --length 1000",
                 "of memory");
    assert_succeeds("ulimit -v 2000000; bench generate machine --states 1000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(no_command_writes_over_what_it_reads),
        scratch_test(an_unknown_extension_is_refused_before_anything_is_read),
        scratch_test(a_result_that_cannot_be_written_is_saved_elsewhere),
        scratch_test(a_huge_and_empty_table_is_refused),
        scratch_test(work_past_the_memory_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
