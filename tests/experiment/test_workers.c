/* Built-in methods that misbehave. */
#include "base/clock.h"
#include "experiment/identity/identity.h"
#include "experiment/read/plan_read.h"
#include "experiment/run/runner.h"
#include "learn/registry.h"
#include "support/results.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* The text in the file `fault` says what goes wrong, and for which seed. */
static bool learn_badly(const Task *task, Search *search, GError **error)
{
    g_autofree char *fault = read_file("fault");
    char *what;
    if (g_ascii_strtoull(fault, &what, 10) != task->seed)
        return method_find("rpni", NULL)->learn(task, search, error);
    if (g_str_equal(what, " crash")) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(SIGABRT, SIG_DFL);
        abort();
    }
    if (g_str_equal(what, " exit"))
        _exit(3);
    while (g_str_equal(what, " spin"))
        clock_wall_seconds();
    if (g_str_equal(what, " grow")) {
        char *volatile block = g_malloc(300 << 20);
        memset(block, 1, 300 << 20);
    }
    while (g_str_equal(what, " sleep") || g_str_equal(what, " grow"))
        pause();
    if (g_str_equal(what, " plod")) {
        while (search_seconds(search) < 0.7)
            search_spend(search, 1);
        return true;
    }
    if (g_str_equal(what, " dawdle")) {
        g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
        method_find("rpni", NULL)->learn(task, unlimited, error);
        while (search_seconds(search) < 0.4)
            continue;
        search_offer(search, search_result(unlimited)->answer, task->sample);
        return true;
    }
    if (g_str_has_prefix(what, " stop")) {
        g_autoptr(Outcome) waker =
            shell("(until grep -q '^State:.T' /proc/%d/status; do sleep 0.01; done; sleep 0.8; "
                  "kill -CONT %d) >/dev/null 2>&1 &",
                  getpid(), getpid());
        assert_status(waker, 0);
        raise(SIGSTOP);
        if (g_str_has_suffix(what, "exit"))
            _exit(3);
        return method_find("rpni", NULL)->learn(task, search, error);
    }
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "out of ideas");
    return false;
}

static void count_failure(G_GNUC_UNUSED const Job *job, const RunRecord *run, void *failures)
{
    *(int *)failures += run && run->measures.status >= RUN_TIMEOUT;
}

/* Runs 200 short runs, of which one in the middle of a queue meets the fault. Returns how many failed. */
static int run_with_fault(const char *fault, const char *limit, bool retry)
{
    write_file("e.yaml", "repeats: 20\nbudget: {seconds: 50}\ntargets: [{random: {states: 3, count: 10}}]\n"
                         "methods: [{use: rpni}]\n");
    g_autoptr(Plan) plan = plan_read("e.yaml", (const char *[]){limit, NULL}, NULL);
    Contender *contender = plan->contenders->pdata[0];
    Method faulty = *contender->method;
    faulty.learn = learn_badly;
    contender->method = &faulty;
    g_autofree char *text =
        g_strdup_printf("%" G_GUINT64_FORMAT " %s", run_seed(plan, &(Job){0, 0, 6, 3}), fault);
    write_file("fault", *fault ? text : "0");
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open("e.db", STORE_WRITE, NULL);
    int failures = 0;
    runner_run(plan, store, &(RunOptions){{.retry = retry}, 2, NULL, count_failure, &failures}, &error);
    assert_no_error(error);
    return failures;
}

TEST(a_fault_costs_one_run_its_whole_budget)
{
    static const char *const CASES[][3] = {
        {"crash", NULL, "crashed|ended by signal 6 (Aborted)"},
        {"exit", NULL, "crashed|exited with status 3"},
        {"error", NULL, "failed|out of ideas"},
        {"spin", "budget.hang=0.2", "timeout|killed after 0.2 s, the limit budget.hang"},
        {"sleep", "budget.hang=0.2", "timeout|killed after 0.2 s, the limit budget.hang"},
        {"grow", "budget.memory=250", "memory|killed past 250 MB, the limit budget.memory"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        assert_int_equal(run_with_fault(CASES[c][0], CASES[c][1], false), 1);
        assert_query("e.db", "SELECT status, message FROM results WHERE NOT solved", CASES[c][2]);
        assert_query("e.db",
                     "SELECT target, repeat, seconds, accuracy, sequences FROM results WHERE NOT solved",
                     "mealy-3x2x2-6|3|50.0|0.0|20");
        assert_int_equal(run_with_fault("", NULL, false), 0);
        assert_query("e.db", "SELECT count(*), sum(solved) FROM results", "200|199");
        assert_int_equal(run_with_fault("", NULL, true), 0);
        assert_query("e.db", "SELECT sum(solved), (SELECT count(*) FROM detail) FROM results", "200|201");
        unlink("e.db");
    }
}

TEST(suspension_is_neither_charged_nor_a_hang)
{
    assert_int_equal(run_with_fault("stop", "budget.hang=0.6", false), 0);
    assert_query("e.db",
                 "SELECT solved, seconds = cpu_seconds, wall_seconds = cpu_seconds FROM results WHERE repeat "
                 "= 3 AND target LIKE '%-6'",
                 "1|1|1");
    double started = clock_wall_seconds();
    assert_int_equal(run_with_fault("stop, then exit", "budget={evaluations: 1000}", false), 1);
    /* The stop lasted at least 0.8 s of the whole. */
    g_autofree char *sql = g_strdup_printf("SELECT status, seconds + 0.5 < %f FROM results WHERE NOT solved",
                                           clock_wall_seconds() - started);
    assert_query("e.db", sql, "crashed|1");
}

TEST(a_run_that_keeps_evaluating_is_no_hang)
{
    assert_int_equal(run_with_fault("plod", "budget={evaluations: 1e12, hang: 0.3}", false), 0);
    assert_query("e.db", "SELECT status, seconds >= 0.7 FROM results WHERE NOT solved", "wrong|1");
}

TEST(an_answer_long_after_the_budget_does_not_count)
{
    assert_int_equal(run_with_fault("dawdle", "budget.seconds=0.2", false), 0);
    assert_query("e.db", "SELECT status, seconds >= 0.4, machine FROM results WHERE NOT solved", "budget|1|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_fault_costs_one_run_its_whole_budget),
        scratch_test(a_run_that_keeps_evaluating_is_no_hang),
        scratch_test(an_answer_long_after_the_budget_does_not_count),
        scratch_test(suspension_is_neither_charged_nor_a_hang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
