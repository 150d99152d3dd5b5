#include "store/lookup.h"

#include "base/error.h"

#include <inttypes.h>

void found_run_clear(FoundRun *run)
{
    g_strfreev(run->facts);

    g_free(run->machine);
}

bool store_find_run(Store *store, int64_t id, FoundRun *run, GError **error)
{
    enum { PLAN, CELL, NUMBER, REPEAT, METHOD, MACHINE, IS_SOUND, FIRST_FACT };
    g_autoptr(sqlite3_stmt) row = store_prepare(
        store,
        "SELECT plan, cell_position, number, repeat, method_position, machine,"
        "  EXISTS (SELECT 1 FROM detail WHERE id = r.detail AND NOT " STORE_DETAIL_IS_DAMAGED "),"
        "  run, r.experiment, method, target, target_states, instance, sequences, length, repeat, r.seed,"
        "  budget_seconds, budget_evaluations, host, build, build_commit, jobs, status, message,"
        "  solved, compact, equivalent, round(accuracy, 4) AS accuracy,"
        "  round(baseline, 4) AS one_state_accuracy, round(step_accuracy, 4) AS step_accuracy,"
        "  round(sensitivity, 4) AS sensitivity, round(specificity, 4) AS specificity, round(bcr, 4) AS bcr,"
        "  states, errors AS wrong_outputs, lower_bound, rounds, evaluations,"
        "  printf('%.6f', seconds) AS seconds, round(solved_seconds, 6) AS solved_seconds,"
        "  round(compact_seconds, 6) AS compact_seconds, iif(message IS NULL, output, NULL) AS output "
        "FROM plan_results r JOIN plan p ON p.id = r.plan WHERE run = ? ORDER BY used DESC LIMIT 1",
        error);
    if (!row)
        return false;
    sqlite3_bind_int64(row, 1, id);
    if (!store_step(store, row, error))
        return !*error &&
               fail_at(error, store_path(store), 0, "holds no run %" PRId64 "; 'bench show %s' lists them",
                       id, store_path(store));
    if (!sqlite3_column_int(row, IS_SOUND))
        return store_fail_damaged(store, error);
    g_autoptr(GStrvBuilder) facts = g_strv_builder_new();
    for (int column = FIRST_FACT; column < sqlite3_column_count(row); column++)
        if (sqlite3_column_type(row, column) != SQLITE_NULL) {
            g_strv_builder_add(facts, sqlite3_column_name(row, column));
            g_strv_builder_add(facts, (const char *)sqlite3_column_text(row, column));
        }
    *run = (FoundRun){
        .plan = sqlite3_column_int64(row, PLAN),
        .job = {sqlite3_column_int(row, CELL), sqlite3_column_int(row, METHOD),
                sqlite3_column_int(row, NUMBER), sqlite3_column_int(row, REPEAT)},
        .facts = g_strv_builder_end(facts),

        .machine = g_strdup((const char *)sqlite3_column_text(row, MACHINE)),
    };
    return true;
}

const char *found_run_fact(const FoundRun *run, const char *name)
{
    for (char **fact = run->facts; *fact; fact += 2)
        if (g_str_equal(*fact, name))
            return fact[1];
    return NULL;
}

bool store_list_runs(Store *store, void (*visit)(const char *line), GError **error)
{
    g_autoptr(sqlite3_stmt) rows = store_prepare(
        store,
        "SELECT printf('%d\t%s\t%s\t%d\t%s\t%s\t%s\t%s\t%.6f', run, method, instance, repeat, status, solved,"
        "  equivalent, states, seconds) FROM results",
        error);
    if (rows)
        visit("run\tmethod\tinstance\trepeat\tstatus\tsolved\tequivalent\tstates\tseconds");
    while (rows && store_step(store, rows, error))
        visit((const char *)sqlite3_column_text(rows, 0));
    return !*error;
}
