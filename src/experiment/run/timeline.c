#include "experiment/run/timeline.h"

enum { MOST_IMPROVEMENTS = 500 };

static Progress point_at(const Attempt *attempt, const GArray *log, guint position)
{
    Progress point = g_array_index(log, Progress, position);
    point.seconds += attempt->earlier_seconds;
    point.evaluations += attempt->earlier_evaluations;
    return point;
}

Milestone timeline_first(const Attempt *attempt, uint32_t states)
{
    const GArray *log = search_result(attempt->search)->improvements;
    Progress point = {0};
    for (guint p = 0; p < log->len; p++) {
        point = point_at(attempt, log, p);
        if (point.errors <= search_limits(attempt->search)->tolerated_errors && point.states <= states)
            break;
    }
    return (Milestone){point.seconds, (int64_t)point.evaluations};
}

static int by_time(const void *a, const void *b)
{
    double x = ((const Progress *)a)->seconds, y = ((const Progress *)b)->seconds;
    return (x > y) - (x < y);
}

GArray *timeline_new(const Attempt *attempt, const Measures *measures)
{
    const SearchResult *result = search_result(attempt->search);
    GArray *points = g_array_new(false, false, sizeof(Progress));
    guint count = result->improvements->len, stride = (count + MOST_IMPROVEMENTS - 1) / MOST_IMPROVEMENTS;
    for (guint p = 0; p < count; p++) {
        Progress point = point_at(attempt, result->improvements, p);
        if (p % stride == 0 || p + 1 == count || point.seconds == measures->solved_at.seconds ||
            point.seconds == measures->compact_at.seconds)
            g_array_append_val(points, point);
    }
    for (guint p = 0; p < result->progress->len; p++) {
        Progress point = point_at(attempt, result->progress, p);
        g_array_append_val(points, point);
    }
    g_array_sort(points, by_time);
    for (guint p = 1; p < points->len; p++) {
        Progress *point = &g_array_index(points, Progress, p);
        if (point->states) {
            point->fitness = point[-1].fitness;
        } else {
            point->states = point[-1].states;
            point->errors = point[-1].errors;
        }
    }
    return points;
}
