#include "support/test.h"

static const char TRACES[] = "a/x a/y a/x a/y\n";

TEST(a_short_option_may_touch_its_value)
{
    write_file("s.traces", TRACES);
    g_autoptr(Outcome) infer = shell("bench infer -j1 s.traces -om.dot && grep digraph m.dot");
    assert_status(infer, 0);
    g_autoptr(Outcome) zero = shell("bench infer -jmany s.traces");
    assert_status(zero, 2);
    assert_contains(zero->err, "'many'");
    write_file(
        "e.yaml",
        "targets: [{random: {states: 2, count: 1}}]\nbudget: {evaluations: 9}\nmethods: [{use: rpni}]\n");
    g_autoptr(Outcome) grouped = shell("bench run e.yaml -nj3 && test ! -e results/e.db");
    assert_status(grouped, 0);
    g_autoptr(Outcome) report = shell("bench run e.yaml -j1 --no-report && bench report e.yaml -fcsv");
    assert_status(report, 0);
    assert_contains(report->out, "\nrpni,");
}

TEST(values_and_operands_that_look_like_options_stay_whole)
{
    write_file("-j1.traces", TRACES);
    g_autoptr(Outcome) outcome = shell("bench infer -o -j2.dot -- -j1.traces && test -s ./-j2.dot && "
                                       "bench infer --output -j3.dot ./-j1.traces && test -s ./-j3.dot");
    assert_status(outcome, 0);
    g_autoptr(Outcome) missing = shell("bench infer ./-j1.traces -j");
    assert_status(missing, 2);
    assert_contains(missing->err, "-j");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_short_option_may_touch_its_value),
        scratch_test(values_and_operands_that_look_like_options_stay_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
