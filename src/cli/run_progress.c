#include "cli/run_progress.h"

#include "base/clock.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_FAILURES_SHOWN = 20, MOST_REASONS_SHOWN = 12 };

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static char *format_duration(double seconds)
{
    enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
    if (seconds < 2 * MINUTE)
        return g_strdup_printf("%.*f s", seconds < 10, seconds);
    if (seconds < 2 * HOUR)
        return g_strdup_printf("%.0f min", seconds / MINUTE);
    return seconds < 2 * DAY ? g_strdup_printf("%.1f h", seconds / HOUR)
                             : g_strdup_printf("%.1f days", seconds / DAY);
}

GString *describe_survey(const Plan *plan, const Survey *survey, uint64_t cores)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %" PRIu64 " run%s = %" PRIu64 " instance%s x %u repeat%s x %u method%s\n",
                    plan->name, plan->runs, plural(plan->runs), plan->instances, plural(plan->instances),
                    plan->repeats, plural(plan->repeats), plan->contenders->len,
                    plural(plan->contenders->len));
    for (guint c = 0; c < plan->contenders->len; c++)
        if (plan_contender(plan, c)->twin)
            g_string_append_printf(text, "'%s' has the settings of an earlier method, and shares its runs\n",
                                   plan_contender(plan, c)->label);
    g_string_append_printf(text, "reusing %" PRIu64 ", running %" PRIu64, survey->reused, survey->to_run);
    if (survey->to_run && plan->seconds > 0) {
        g_autofree char *worst = format_duration(ceil((double)survey->to_run / cores) * plan->seconds);
        g_string_append_printf(text, "; worst case %s on %" PRIu64 " core%s", worst, cores, plural(cores));
    } else if (survey->to_run) {
        g_string_append_printf(text, "; worst case %.3g evaluations, with no limit in seconds",
                               (double)survey->to_run * plan->evaluations);
    }
    g_string_append_c(text, '\n');
    for (guint r = 0; r < MIN(survey->reasons->len, MOST_REASONS_SHOWN); r++) {
        const Reason *reason = survey->reasons->pdata[r];
        g_string_append_printf(text, "  %" PRIu64 " because %s\n", reason->runs, reason->text);
    }
    if (survey->reasons->len > MOST_REASONS_SHOWN)
        g_string_append_printf(text, "  and the rest for %u more reasons\n",
                               survey->reasons->len - MOST_REASONS_SHOWN);
    if (survey->reused_failures)
        g_string_append_printf(text, "%" PRIu64 " of the reused runs failed; --retry repeats them\n",
                               survey->reused_failures);
    return text;
}

RunProgress run_progress_begin(const Plan *plan, uint64_t total)
{
    double now = clock_wall_seconds();
    return (RunProgress){plan, total, .started = now, .shown = now,
                         .on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb")};
}

void run_progress_erase(const RunProgress *progress)
{
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
}

static void report_failure(RunProgress *progress, const Job *job, const RunRecord *run)
{
    const Cell *cell = plan_cell(progress->plan, job->cell);
    const Contender *contender = plan_contender(progress->plan, job->contender);
    progress->outside_timeouts += run->measures.status == RUN_TIMEOUT && contender->method->runs_outside;
    if (++progress->failed > MOST_FAILURES_SHOWN)
        return;
    g_autofree char *target = family_target_name(cell->family, job->number);
    run_progress_erase(progress);
    fprintf(stderr, "%s: '%s' on %s%s, repeat %u: %s\n", run_status_name(run->measures.status),
            contender->label, target, cell->sampling->name, job->repeat, run->message);
    if (progress->failed == MOST_FAILURES_SHOWN)
        fputs("further failures are only counted; the column `message` of the results has them all\n",
              stderr);
}

static void show(const RunProgress *progress, double elapsed)
{
    enum { WIDTH = 20 };
    double share = (double)progress->done / MAX(progress->total, MAX(progress->done, 1));
    g_autoptr(GString) line = g_string_new(NULL);
    if (progress->on_terminal)
        g_string_printf(line, "\r[%-*.*s] ", WIDTH, (int)(share * WIDTH), "####################");
    g_string_append_printf(line, "%" PRIu64 "/%" PRIu64 " runs (%d%%)", progress->done, progress->total,
                           (int)(100 * share));
    if (progress->done) {
        g_autofree char *left = format_duration(elapsed * (1 - share) / share);
        g_string_append_printf(line, ", %s left", left);
    }
    if (progress->failed)
        g_string_append_printf(line, ", %" PRIu64 " failed", progress->failed);
    fprintf(stderr, "%s%s", line->str, progress->on_terminal ? "\033[K" : "\n");
}

void run_progress_observe(const Job *job, const RunRecord *run, void *context)
{
    RunProgress *progress = context;
    if (run) {
        progress->done++;
        if (run->measures.status >= RUN_TIMEOUT)
            report_failure(progress, job, run);
        return;
    }
    /* A log gets ever fewer lines as the days pass. */
    double now = clock_wall_seconds(), elapsed = now - progress->started;
    if (now - progress->shown >= (progress->on_terminal ? 0.2 : CLAMP(elapsed / 10, 5, 600))) {
        show(progress, elapsed);
        progress->shown = now;
    }
}

void run_progress_end(const RunProgress *progress)
{
    if (!progress->total)
        return;
    g_autofree char *elapsed = format_duration(clock_wall_seconds() - progress->started);
    run_progress_erase(progress);
    fprintf(stderr, "finished %" PRIu64 " of %" PRIu64 " run%s in %s", progress->done, progress->total,
            plural(progress->total), elapsed);
    if (progress->failed)
        fprintf(stderr, "; %" PRIu64 " failed (--retry repeats them)", progress->failed);
    fputc('\n', stderr);
}
