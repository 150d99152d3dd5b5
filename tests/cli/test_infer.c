#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void generate(int states, int sequences, const char *more)
{
    g_autoptr(Outcome) made = shell("bench generate machine --states %d -o target.dot && "
                                    "bench generate sample target.dot --sequences %d %s -o s.traces",
                                    states, sequences, more);
    assert_status(made, 0);
}

static double value_of(const char *report, const char *key)
{
    g_autofree char *lines = g_strconcat("\n", report, NULL), *start = g_strdup_printf("\n%s: ", key);
    assert_contains(lines, start);
    return strtod(strstr(lines, start) + strlen(start), NULL);
}

TEST(a_rich_sample_gives_the_target_and_no_warning)
{
    generate(6, 40, "");
    g_autoptr(Outcome) inferred = shell("bench infer - --evaluations 100000 < s.traces > m.dot");
    assert_status(inferred, 0);
    assert_contains(inferred->err, "states: 6\nerrors: 0\nevaluations: ");
    assert_null(strstr(inferred->err, "warning"));
    g_autoptr(Outcome) same = shell("bench check m.dot target.dot && grep -c support= m.dot");
    assert_string_equal(same->out, "equivalent: yes\n12\n");
}

TEST(a_thin_sample_is_called_thin)
{
    generate(40, 10, "");
    g_autoptr(Outcome) inferred = shell("bench infer s.traces --method edsm --holdout 0.3");
    assert_status(inferred, 0);
    assert_contains(inferred->err, "the sample is too thin");
    assert_contains(inferred->err, "weak_transition: s");
    assert_contains(inferred->err, "holdout_sequences: 3\nholdout_accuracy: 0.000\n");
}

TEST(the_sample_is_not_blamed_for_a_search_that_fell_short)
{
    g_autoptr(Outcome) hasty =
        shell("bench generate sample --states 5 --inputs 60 --sequences 300 -o s.traces && "
              "bench infer s.traces --method edsm");
    assert_contains(hasty->err, "warning: the search fell short");
    g_autoptr(Outcome) thorough = shell("bench infer s.traces --max-states 5 --evaluations 1e9");
    assert_contains(thorough->err, "states: 5\n");
    assert_null(strstr(thorough->err, "warning"));
    g_autoptr(Outcome) thin =
        shell("bench generate sample --states 40 --sequences 2 --length 10 | bench infer -");
    assert_contains(thin->err, "warning: the sample is too thin");
}

TEST(the_end_of_one_long_trace_is_held_out)
{
    g_autoptr(Outcome) inferred =
        shell("bench generate sample \"$FSMBENCH_SOURCE/targets/parity.kiss2\" --sequences 1 "
              "--length 200 | bench infer - --holdout 0.25");
    assert_status(inferred, 0);
    assert_contains(inferred->err,
                    "holdout_steps: 50\nholdout_accuracy: 1.000\nholdout_one_state_accuracy: 0.");
}

TEST(the_order_of_lines_and_the_jobs_do_not_matter)
{
    generate(16, 8, "");
    const char *methods[] = {"--evaluations 20000", "--method edsm --holdout 0.25",
                             "--method ga --evaluations 2000"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(Outcome) a = shell("bench infer s.traces --jobs 1 %s", methods[i]);
        g_autoptr(Outcome) b = shell("tac s.traces | bench infer - --jobs 2 %s", methods[i]);
        assert_contains(a->out, "digraph");
        assert_string_equal(a->out, b->out);
    }
}

TEST(unseen_transitions_stay_undefined_unless_completed)
{
    write_file("s.traces", "a/0 a/1 a/0 a/1\nb/0\n");
    const char *methods[] = {"exact", "edsm", "ga --max-states 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(Outcome) bare = shell("bench infer s.traces --method %s | bench info -", methods[i]);
        assert_contains(bare->err, "transitions_never_seen: 1\n");
        assert_contains(bare->out, "transitions: 3\ncomplete: no\n");
        assert_true(value_of(bare->err, "states") == value_of(bare->out, "states"));
        g_autoptr(Outcome) full =
            shell("bench infer s.traces --complete --method %s | bench info -", methods[i]);
        assert_contains(full->out, "transitions: 4\ncomplete: yes\n");
    }
}

TEST(an_impossible_bound_is_a_no)
{
    generate(5, 20, "");
    g_autoptr(Outcome) exact = shell("bench infer s.traces --method exact");
    assert_true(value_of(exact->err, "lower_bound") == 5 && value_of(exact->err, "states") == 5);
    g_autoptr(Outcome) proven = shell("bench infer s.traces --method exact --max-states 2");
    assert_status(proven, 1);
    assert_contains(proven->err, "no consistent machine has at most 2 states");
    g_autoptr(Outcome) tried = shell("bench infer s.traces --method ga --max-states 2 --evaluations 500");
    assert_status(tried, 1);
    assert_true(value_of(tried->err, "errors") > 0);
    assert_contains(tried->out, "digraph");
}

/* The loop waits until the search catches SIGTERM, which is bit 0x4000 of SigCgt. */
TEST(a_signal_writes_the_best_so_far)
{
    generate(60, 20, "");
    g_autoptr(Outcome) stopped = shell(
        "bench infer s.traces --method ga --max-states 8 --time-limit 0 --jobs 1 -o m.dot & "
        "for try in $(seq 5000); do grep -q '^SigCgt.*[4-7]...$' /proc/$!/status && break; sleep 0.01; done; "
        "kill $!; wait $!");
    assert_status(stopped, 128 + 15);
    assert_contains(stopped->err, "stopped: interrupted");
    g_autofree char *machine = read_file("m.dot");
    assert_contains(machine, "__start0");
}

TEST(noise_lists_the_lines_judged_wrong)
{
    generate(3, 60, "--length 12");
    g_autoptr(Outcome) flip = shell("sed -i '7{s|/0|/x|;s|/1|/0|;s|/x|/1|}' s.traces; bench infer s.traces");
    assert_status(flip, 2);
    assert_contains(flip->err, "after the same inputs");
    g_autoptr(Outcome) noisy = shell("bench infer s.traces --noise 0.01 --evaluations 200000 -o m.dot");
    assert_status(noisy, 0);
    assert_contains(noisy->err, "states: 3\nerrors: 1\n");
    assert_contains(noisy->err, "judged_wrong: s.traces:7: step ");
}

TEST(bad_requests_fail_before_the_search)
{
    generate(60, 20, "");
    write_file("positive", "+ a\n+ a b\n? b\n");
    write_file("inputs", "a b\n");
    const char *cases[][2] = {
        {"positive", "add negative words"},
        {"inputs", "the default method"},
        {"inputs --kind mealy", "no outputs or labels"},
        {"target.dot", "is a machine"},
        {"s.traces -o missing/m.dot", "no folder 'missing'"},
        {"s.traces -o /proc/m.dot", "cannot be written"},
        {"s.traces -o m.csv", "holds only samples"},
        {"s.traces --to dot -o ./s.traces", "a file that this command reads"},
        {"s.traces --set populaton=5", "did you mean 'population'"},
        {"s.traces --noise 5", "--noise: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) refused = shell("bench infer --method ga --evaluations 10 %s", cases[i][0]);
        assert_status(refused, 2);
        assert_contains(refused->err, cases[i][1]);
        assert_null(strstr(refused->err, "evaluations:"));
    }
    g_autoptr(Outcome) forced = shell("bench infer positive --force --method edsm");
    assert_status(forced, 0);
    assert_contains(forced->err, "states: 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_rich_sample_gives_the_target_and_no_warning),
        scratch_test(a_thin_sample_is_called_thin),
        scratch_test(the_sample_is_not_blamed_for_a_search_that_fell_short),
        scratch_test(the_end_of_one_long_trace_is_held_out),
        scratch_test(the_order_of_lines_and_the_jobs_do_not_matter),
        scratch_test(unseen_transitions_stay_undefined_unless_completed),
        scratch_test(an_impossible_bound_is_a_no),
        scratch_test(a_signal_writes_the_best_so_far),
        scratch_test(noise_lists_the_lines_judged_wrong),
        scratch_test(bad_requests_fail_before_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
