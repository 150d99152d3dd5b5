#include "report/statistics/ranking.h"

#include "report/statistics/significance.h"

#include <math.h>

typedef struct {
    double loss; /* lower is better */
    uint32_t column;
} Placing;

static int compare_placings(const void *a, const void *b)
{
    double left = ((const Placing *)a)->loss, right = ((const Placing *)b)->loss;
    return (left > right) - (left < right);
}

/* Of the group's rows from `first` to before `end`, the best first. Returns whether the measure applies. */
static bool place(const Group *group, guint first, guint end, Measure measure, Placing *placings)
{
    uint32_t methods = group->matching->methods->len;
    bool applies = false;
    for (uint32_t column = 0; column < methods; column++) {
        Cluster sum = {0};
        for (guint i = first; i < end; i++) {
            const RunResult *run = group_run(group, i, column);
            Cluster part = measure_of_run(run, measure);
            applies |= part.denominator > 0;
            cluster_add(&sum, measure_is_effort(measure) ? (Cluster){part.numerator, run->succeeded} : part);
        }
        double mean = sum.numerator / sum.denominator;
        placings[column] = (Placing){!sum.denominator            ? INFINITY
                                     : measure_is_share(measure) ? -mean
                                                                 : mean,
                                     column};
    }
    qsort(placings, methods, sizeof *placings, compare_placings);
    return applies;
}

static Ranking *ranking_of(const Group *group, Measure measure, double critical_range)
{
    uint32_t methods = group->matching->methods->len;
    Ranking *ranking = g_malloc0(sizeof *ranking + methods * sizeof(double));
    g_autofree Placing *placings = g_new(Placing, methods);
    double middle = (methods + 1) / 2.0, within = 0, between = 0;
    for (guint first = 0, end = 0; first < group->rows->len; first = end) {
        while (end < group->rows->len && group->unit[end] == group->unit[first])
            end++;
        if (!place(group, first, end, measure, placings))
            continue;
        ranking->units++;
        for (uint32_t best = 0, past = 0; best < methods; best = past) {
            while (past < methods && placings[past].loss == placings[best].loss)
                past++;
            double rank = (best + 1 + past) / 2.0;
            within += (past - best) * (rank - middle) * (rank - middle);
            for (uint32_t i = best; i < past; i++)
                ranking->mean_ranks[placings[i].column] += rank;
        }
    }
    for (uint32_t column = 0; column < methods; column++) {
        between += pow(ranking->mean_ranks[column] - ranking->units * middle, 2);
        ranking->mean_ranks[column] /= ranking->units;
    }
    ranking->friedman = ranking->p = ranking->critical_difference = NAN;
    if (ranking->units > 1) {
        ranking->friedman = within ? (methods - 1) * between / within : 0;
        ranking->p = significance_of_chi_square(ranking->friedman, methods - 1);
        ranking->critical_difference =
            critical_range * sqrt(methods * (methods + 1.0) / (12.0 * ranking->units));
    }
    return ranking;
}

GPtrArray *rankings_new(const GPtrArray *groups, Measure measure)
{
    GPtrArray *rankings = g_ptr_array_new_with_free_func(g_free);
    const Group *first = groups->len ? groups->pdata[0] : NULL;
    double critical_range = first ? significance_critical_range(first->matching->methods->len) : NAN;
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(rankings, ranking_of(groups->pdata[i], measure, critical_range));
    return rankings;
}
