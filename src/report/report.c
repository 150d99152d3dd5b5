#include "report/report.h"

#include "base/error.h"
#include "report/axes.h"

static bool choose_measure(Report *report, const char *name, GError **error)
{
    if (!name) {
        Measure success = measure_of_success(report->results);
        report->measure = measure_applies(report->matching, success) ? success : MEASURE_SOLVED;
        return true;
    }
    if (!measure_find(name, &report->measure, error))
        return false;
    return !report->matching->rows || measure_applies(report->matching, report->measure) ||
           fail(error, "measure: '%s' applies to none of these runs", name);
}

Report *report_new(const char *database, const ReportChoice *choice, GError **error)
{
    g_autoptr(Report) report = g_new0(Report, 1);
    report->only = g_strdupv((char **)choice->only);
    report->by = g_strsplit(choice->by ? choice->by : "", ",", -1);
    if (!(report->results = results_read(database, &choice->plan, error)) ||
        !successes_mark(report->results, error))
        return NULL;
    for (char **axis = report->by; *axis; axis++)
        if (!plan_check_axis(report->results->plan, g_strstrip(*axis), false, error))
            return NULL;
    report->matching =
        matching_new(report->results, &(MatchingChoice){choice->only, choice->reference, true}, error);
    if (!report->matching || !choose_measure(report, choice->measure, error))
        return NULL;
    report->groups = groups_by(report->matching, (const char *const *)report->by);
    if (report->matching->reference != NONE)
        report->contrasts = contrasts_with_reference(report->groups, report->measure);
    if (report->matching->methods->len > 2)
        report->rankings = rankings_new(report->groups, report->measure);
    return g_steal_pointer(&report);
}

void report_free(Report *report)
{
    g_clear_pointer(&report->contrasts, g_array_unref);
    g_clear_pointer(&report->rankings, g_ptr_array_unref);
    g_clear_pointer(&report->groups, g_ptr_array_unref);
    g_clear_pointer(&report->matching, matching_free);
    g_clear_pointer(&report->results, results_free);
    g_strfreev(report->only);
    g_strfreev(report->by);
    g_free(report);
}

guint report_entries(const Report *report)
{
    return report->groups->len * report->matching->methods->len;
}

Entry report_entry(const Report *report, guint position)
{
    guint width = report->matching->methods->len;
    return (Entry){report->groups->pdata[position / width], position % width,
                   report->contrasts ? &g_array_index(report->contrasts, Contrast, position) : NULL,
                   report->rankings ? report->rankings->pdata[position / width] : NULL};
}
