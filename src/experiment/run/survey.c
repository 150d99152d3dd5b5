#include "experiment/run/survey.h"

#include "base/error.h"
#include "experiment/plan/plan_store.h"
#include "experiment/run/harness.h"
#include "store/plan_rows.h"

typedef struct {
    const Plan *plan;
    Survey *survey;
    GHashTable *positions; /* of the reasons, by text */
    /* For each contender and cell, the reason's position plus 1; 0 where the earlier plan has the same. */
    guint *of_contender, *of_cell;
    uint32_t *earlier_count; /* by cell */
    uint32_t earlier_repeats;
} Surveyor;

/* Takes over the text. */
static guint reason(Surveyor *surveyor, char *text)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(surveyor->positions, text));
    if (position) {
        g_free(text);
        return position;
    }
    g_array_append_val(surveyor->survey->reasons, (Reason){text});
    position = surveyor->survey->reasons->len;
    g_hash_table_insert(surveyor->positions, text, GUINT_TO_POINTER(position));
    return position;
}

static char *method_change(const Contender *contender, const MethodRow *earlier)
{
    g_autofree char *settings = contender_settings_json(contender);
    if (!g_str_equal(settings, earlier->settings) || !g_str_equal(contender->method->name, earlier->name))
        return g_strdup_printf("the settings of '%s' changed", contender->label);
    if ((int64_t)contender->fingerprint != earlier->fingerprint)
        return g_strdup_printf("the code of '%s' changed", contender->label);
    return g_strdup("the budget changed");
}

static void compare_methods(Surveyor *surveyor, Store *store, int64_t earlier, GError **error)
{
    const Plan *plan = surveyor->plan;
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint c = 0; c < plan->contenders->len; c++)
        g_hash_table_insert(unmatched, plan_contender(plan, c)->label, GUINT_TO_POINTER(c));
    MethodRow row;
    void *found;
    for (int64_t position = 0; store_get_method(store, earlier, position, &row, error); position++) {
        if (!g_hash_table_steal_extended(unmatched, row.label, NULL, &found))
            continue;
        const Contender *contender = plan_contender(plan, GPOINTER_TO_UINT(found));
        if (contender->id != row.id)
            surveyor->of_contender[GPOINTER_TO_UINT(found)] =
                reason(surveyor, method_change(contender, &row));
    }
    for (guint c = 0; c < plan->contenders->len; c++)
        if (g_hash_table_contains(unmatched, plan_contender(plan, c)->label))
            surveyor->of_contender[c] =
                reason(surveyor, g_strdup_printf("the method '%s' is new", plan_contender(plan, c)->label));
}

static char *cell_change(const Cell *cell, const CellRow *earlier)
{
    if (cell->family->file && cell->family->id != earlier->family)
        return g_strdup_printf("the target file %s%s changed", cell->family->file,
                               cell->family->test_file ? " or its test file" : "");
    if ((int64_t)cell->fingerprint != earlier->fingerprint)
        return g_strdup("the code that draws and grades instances changed");
    return g_strdup("the seed changed");
}

static void compare_cells(Surveyor *surveyor, Store *store, int64_t earlier, GError **error)
{
    const Plan *plan = surveyor->plan;
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint c = 0; c < plan->cells->len; c++) {
        const Cell *cell = plan_cell(plan, c);
        g_hash_table_insert(by_name, g_strconcat(cell->family->name, cell->sampling->name, NULL),
                            GUINT_TO_POINTER(c));
    }
    CellRow row;
    void *found;
    for (int64_t position = 0; store_get_cell(store, earlier, position, &row, error); position++) {
        g_autofree char *name = g_strconcat(row.name, row.sample_name, NULL);
        if (!g_hash_table_lookup_extended(by_name, name, NULL, &found))
            continue;
        guint c = GPOINTER_TO_UINT(found);
        surveyor->earlier_count[c] = row.count;
        if (plan_cell(plan, c)->id != row.id)
            surveyor->of_cell[c] = reason(surveyor, cell_change(plan_cell(plan, c), &row));
    }
}

static void compare_plans(Surveyor *surveyor, Store *store, GError **error)
{
    const Plan *plan = surveyor->plan;
    int64_t earlier = 0;
    PlanRow row;
    if (store && !store_latest_plan(store, plan->name, &earlier, error))
        return;
    if (!earlier || earlier == plan->id) {
        surveyor->earlier_repeats = plan->repeats;
        for (guint c = 0; c < plan->cells->len; c++)
            surveyor->earlier_count[c] = plan_cell(plan, c)->count;
    } else if (store_get_plan(store, earlier, &row, error)) {
        surveyor->earlier_repeats = row.repeats;
        compare_methods(surveyor, store, earlier, error);
        if (!*error)
            compare_cells(surveyor, store, earlier, error);
    }
}

static bool check_drawable(const Plan *plan, const Job *job, Harness *harness, GError **error)
{
    const Cell *cell = plan_cell(plan, job->cell);
    const ProblemKind *problem = cell->family->problem;
    g_autoptr(GError) cause = NULL;
    return !problem->may_not_draw ||
           !problem->may_not_draw(&cell->family->source, cell->sampling->settings) ||
           harness_prepare(harness, job, &cause) ||
           fail_at(error, plan->file, cell->line, "%s", cause->message);
}

static void count_runs(Surveyor *surveyor, Schedule *schedule, GError **error)
{
    Survey *survey = surveyor->survey;
    guint new_instance = reason(surveyor, g_strdup("their instances are new"));
    guint new_repeat = reason(surveyor, g_strdup("there are more repeats"));
    guint by_need[NEEDS] = {0};
    by_need[NEED_FIRST_RUN] = reason(surveyor, g_strdup("they are not done yet"));
    by_need[NEED_REDO] = reason(surveyor, g_strdup("--redo asks for them"));
    by_need[NEED_RETRY] = reason(surveyor, g_strdup("they failed before"));
    by_need[NEED_TIMING] = reason(
        surveyor, g_strdup("the reference was timed on another host, build or --jobs than its rivals"));
    g_autoptr(Harness) harness = harness_new(surveyor->plan);
    Job job, last = {0};
    for (Need need; schedule_next(schedule, &job, &need, error);) {
        if (need < NEED_FIRST_RUN) {
            survey->reused++;
            survey->reused_failures += need == NEED_NOTHING_FAILED;
            continue;
        }
        guint why = by_need[need];
        if (need == NEED_FIRST_RUN) {
            if (job.number > surveyor->earlier_count[job.cell])
                why = new_instance;
            else if (job.repeat > surveyor->earlier_repeats)
                why = new_repeat;
            else if (surveyor->of_cell[job.cell])
                why = surveyor->of_cell[job.cell];
            else if (surveyor->of_contender[job.contender])
                why = surveyor->of_contender[job.contender];
        }
        g_array_index(survey->reasons, Reason, why - 1).runs++;
        survey->to_run++;
        if (job.cell == last.cell && job.number == last.number)
            continue;
        survey->instances_to_run++;
        last = job;
        if (!check_drawable(surveyor->plan, &job, harness, error))
            return;
    }
}

static void reason_clear(void *reason)
{
    g_free(((Reason *)reason)->text);
}

static int most_runs_first(const void *a, const void *b)
{
    uint64_t x = ((const Reason *)a)->runs, y = ((const Reason *)b)->runs;
    return (x < y) - (x > y);
}

Survey *survey_new(const Plan *plan, Store *store, const Selection *selection, int64_t conditions,
                   GError **error)
{
    if ((store && !store_begin(store, error)) ||
        (selection->elsewhere && !store_begin(selection->elsewhere, error)))
        return NULL;
    g_autoptr(Survey) survey = g_new0(Survey, 1);
    survey->reasons = g_array_new(FALSE, FALSE, sizeof(Reason));
    g_array_set_clear_func(survey->reasons, reason_clear);
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint *of_contender = g_new0(guint, plan->contenders->len),
                     *of_cell = g_new0(guint, plan->cells->len);
    g_autofree uint32_t *earlier_count = g_new0(uint32_t, plan->cells->len);
    Surveyor surveyor = {plan, survey, positions, of_contender, of_cell, earlier_count};
    g_autoptr(Schedule) schedule = schedule_new(plan, store, selection, conditions, NULL);
    GError *cause = NULL;
    compare_plans(&surveyor, store, &cause);
    if (!cause)
        count_runs(&surveyor, schedule, &cause);
    if (!cause && selection->elsewhere)
        store_commit(selection->elsewhere, &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    g_array_sort(survey->reasons, most_runs_first);
    while (survey->reasons->len && !g_array_index(survey->reasons, Reason, survey->reasons->len - 1).runs)
        g_array_remove_index(survey->reasons, survey->reasons->len - 1);
    return g_steal_pointer(&survey);
}

void survey_free(Survey *survey)
{
    g_array_unref(survey->reasons);
    g_free(survey);
}
