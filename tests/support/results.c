#include "support/results.h"

char *query(const char *database, const char *sql)
{
    g_autofree char *quoted = g_shell_quote(sql);
    g_autoptr(Outcome) outcome = shell("sqlite3 -cmd '.timeout 20000' '%s' %s", database, quoted);
    assert_status(outcome, 0);
    return g_strchomp(g_steal_pointer(&outcome->out));
}

void check_query(const char *database, const char *sql, const char *expected, const char *file, int line)
{
    g_autofree char *actual = query(database, sql);
    _assert_string_equal(actual, expected, file, line);
}

char *repeatable_results(const char *database)
{
    return query(database,
                 "SELECT run, experiment, method, settings, target, target_states, instance, sequences, "
                 "length, repeat, seed, status, solved, compact, equivalent, accuracy, baseline, states, "
                 "evaluations, wrong_outputs, lower_bound, machine FROM results ORDER BY run");
}

void check_says(const char *command, int status, const char *part, const char *file, int line)
{
    g_autoptr(Outcome) outcome = shell("%s", command);
    check_status(outcome, status, file, line);
    check_contains(outcome->err, part, file, line);
}
