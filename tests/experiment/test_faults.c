#include "base/clock.h"
#include "base/random.h"
#include "support/results.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

#define RUN "bench run e.yaml --no-report --jobs 2 --db e.db "
/* For a shell: waits until a condition holds, for two minutes at most. */
#define AWAIT(condition) "for i in $(seq 6000); do " condition " && break; sleep 0.02; done; "

static void write_experiment(void)
{
    write_file("e.yaml",
               "repeats: 4\nbudget: {evaluations: 300}\nsamples: {sequences: 6, length: 10}\n"
               "targets: [{random: {states: [4, 6], count: 100}}]\nmethods: [{use: [reference, rpni]}]\n");
}

static GPid start_bench(const char *change)
{
    const char *arguments[] = {g_getenv("FSMBENCH_BENCH"),
                               "run",
                               "e.yaml",
                               "--no-report",
                               "--jobs=2",
                               "--db=e.db",
                               "--set",
                               change,
                               NULL};
    GPid process;
    assert_true(g_spawn_async(NULL, (char **)arguments, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &process,
                              NULL));
    return process;
}

static int end_with(GPid process, int signal)
{
    int status;
    kill(process, signal);
    waitpid(process, &status, 0);
    return status;
}

static void assert_sound_and_equal_to(const char *expected)
{
    assert_query("e.db", "PRAGMA integrity_check", "ok");
    assert_query("e.db", "SELECT count(*) FROM detail", "1600");
    g_autofree char *actual = repeatable_results("e.db");
    assert_true(g_str_equal(actual, expected));
}

static char *undisturbed_results(void)
{
    write_experiment();
    assert_says(RUN "--db calm.db", 0, "finished 1600");
    return repeatable_results("calm.db");
}

TEST(a_hundred_kills_lose_nothing)
{
    gint64 started = g_get_monotonic_time();
    g_autofree char *expected = undisturbed_results();
    /* Most moments then fall into the work, however slow this build and machine are. */
    uint64_t span = MIN((g_get_monotonic_time() - started) / 3, 200000);
    Random random = {8};
    for (int kills = 0; kills < 100;) {
        GPid process = start_bench("seed=1");
        g_usleep(random_below64(&random, span));
        int status = end_with(process, SIGKILL);
        kills += WIFSIGNALED(status);
        if (WIFEXITED(status)) {
            assert_int_equal(WEXITSTATUS(status), 0);
            assert_sound_and_equal_to(expected);
            assert_says("rm e.db*", 0, "");
        }
    }
    assert_says(RUN, 0, "reusing");
    assert_sound_and_equal_to(expected);
}

TEST(two_at_once_store_each_run_once)
{
    g_autofree char *expected = undisturbed_results();
    assert_says(RUN "& " RUN "&& wait $!", 0, "reusing 1600, running 0");
    assert_sound_and_equal_to(expected);
}

TEST(an_open_query_is_named_and_awaited)
{
    write_experiment();
    assert_says(RUN "--only repeat=1; : > log", 0, "finished 400");
    assert_says("(echo 'BEGIN; SELECT count(*) FROM results;'; " AWAIT(
                    "grep -q 'query.*waiting' log") ") | sqlite3 e.db > count & " AWAIT("[ -s count ]") RUN
                "--only repeat=2 2> log; cat log >&2",
                0, "middle of a query");
    assert_query("e.db", "SELECT count(*) FROM results", "800");
}

TEST(a_full_disk_loses_no_stored_run)
{
    g_autofree char *expected = undisturbed_results();
    assert_says(RUN "--only repeat=1", 0, "finished 400");
    assert_says("ulimit -f 200; " RUN, 2, "bench: e.db: ");
    assert_query("e.db", "SELECT count(*) FROM results WHERE repeat = 1", "400");
    assert_says(RUN, 0, "finished");
    assert_sound_and_equal_to(expected);
}

TEST(a_read_only_folder_is_named_and_can_be_read)
{
    write_experiment();
    assert_says(RUN "--only repeat=1; cp e.db before", 0, "finished 400");
    /* Permissions do not bind root unless it gives that up. */
    const char *as_user = getuid() ? "" : "setpriv --bounding-set -dac_override --inh-caps -dac_override";
    g_autoptr(Outcome) old = shell("chmod a-w .; %s " RUN, as_user),
                       new = shell("%s " RUN "--db x/new.db", as_user);
    g_autoptr(Outcome) dry = shell("chmod a-w e.db; %s " RUN "--dry-run; chmod u+w .", as_user);
    assert_status(old, 2);
    assert_contains(old->err, "e.db: cannot write: its folder is read-only");
    assert_status(new, 2);
    assert_contains(new->err, "x/new.db: cannot write: Permission denied");
    assert_contains(dry->out, "reusing 400");
    assert_says("cmp e.db before", 0, "");
}

TEST(foreign_and_newer_files_are_refused_untouched)
{
    static const char *const CASES[][2] = {
        {"echo 'some notes that are no database' > e.db", "not a database of bench"},
        {"printf x > e.db", "not a database of bench"},
        {"sqlite3 e.db 'PRAGMA journal_mode = WAL; CREATE TABLE results (run)'", "not a database of bench"},
        {RUN "--only repeat=1 --only use=rpni; sqlite3 e.db 'PRAGMA user_version = 99'",
         "written by a newer bench"},
    };
    write_experiment();
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        g_autoptr(Outcome) made = shell("rm -f e.db*; %s; cp e.db before; : > empty.db", CASES[c][0]);
        assert_status(made, 0);
        assert_says(RUN, 2, CASES[c][1]);
        assert_says("bench merge empty.db -o e.db", 2, CASES[c][1]);
        assert_says("bench merge e.db -o out.db", 2, CASES[c][1]);
        assert_says("cmp e.db before && test ! -e out.db", 0, "");
    }
    assert_says(": > e.db;" RUN "--only repeat=1", 0, "finished 400");
}

/* The program leaves a grandchild in a session of its own, and both would stay for ten minutes. */
TEST(signals_end_the_workers_and_all_their_children)
{
    write_experiment();
    write_file("linger.sh", "setsid sleep 600 &\necho $! $$ >> \"${0%/*}/pids\"\nwait\n");
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t s = 0; s < G_N_ELEMENTS(signals); s++) {
        g_unlink("pids");
        GPid process =
            start_bench("methods=[{use: rpni}, {use: command, run: 'sh linger.sh {evaluations}'}]");
        assert_says(AWAIT("[ $(cat pids | wc -l) = 2 ]") "kill -0 $(cat pids)", 0, "");
        int status = end_with(process, signals[s]);
        assert_true(signals[s] == SIGKILL || (WIFEXITED(status) && WEXITSTATUS(status) == 128 + signals[s]));
        assert_says(
            "gone() { for p in $(cat pids); do ! kill -0 $p || return 1; done; };" AWAIT("gone") "gone", 0,
            "");
        assert_query("e.db", "SELECT DISTINCT method, status FROM results", "rpni|ok");
    }
}

/* The program stops its keeper, and all above it up to bench, as a batch system would. */
TEST(an_outside_program_is_not_charged_for_suspension)
{
    write_experiment();
    write_file("nap.sh",
               "p=$PPID\nfor i in 1 2 3 4; do all=\"$all $p\"; p=$(awk '/^PPid/ { print $2 }' "
               "/proc/$p/status); done\n"
               "kill -STOP $all; sleep 2; kill -CONT $all\necho 'digraph { a -> a [label=\"0/0\"] }'\n");
    double started = clock_wall_seconds();
    assert_says(RUN "--only target=mealy-4x2x2-1 --only repeat=1 --set 'methods=[{use: command, run: \"sh "
                    "nap.sh {evaluations}\"}]'",
                0, "finished 1 of 1");
    /* However long the whole took, most of the two seconds of the stop are not charged. */
    g_autofree char *sql = g_strdup_printf(
        "SELECT status, max(seconds, wall_seconds) + 1.5 < %f FROM results", clock_wall_seconds() - started);
    assert_query("e.db", sql, "wrong|1");
}

TEST(a_limit_on_processor_time_costs_no_healthy_run)
{
    write_file(
        "e.yaml",
        "targets: [{random: {states: 30, count: 8}}]\nbudget: {seconds: 0.2}\nmethods: [{use: reference}]\n");
    assert_says("ulimit -t 1;" RUN "--jobs 1", 0, "finished 8 of 8");
    assert_query("e.db", "SELECT DISTINCT status FROM results", "budget");
    assert_says("ulimit -t 1;" RUN "--jobs 1 --set budget.seconds=30", 2, "that 'ulimit -t' allows");
    assert_query("e.db", "SELECT count(*) FROM results", "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_hundred_kills_lose_nothing),
        scratch_test(two_at_once_store_each_run_once),
        scratch_test(an_open_query_is_named_and_awaited),
        scratch_test(a_full_disk_loses_no_stored_run),
        scratch_test(a_limit_on_processor_time_costs_no_healthy_run),
        scratch_test(a_read_only_folder_is_named_and_can_be_read),
        scratch_test(foreign_and_newer_files_are_refused_untouched),
        scratch_test(an_outside_program_is_not_charged_for_suspension),
        scratch_test(signals_end_the_workers_and_all_their_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
