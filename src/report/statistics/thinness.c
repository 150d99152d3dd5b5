#include "report/statistics/thinness.h"

#include "report/statistics/interval.h"

static bool is_solved_but_wrong(const RunResult *run)
{
    double right = run->bcr >= 0 ? run->bcr : run->accuracy;
    return run->solved > 0 && right >= 0 && right < 0.5;
}

static bool solution_is_empty(const Bout *bout, const RunResult *run)
{
    bool is_too_large = !run->succeeded && run->equivalent == NOT_APPLICABLE;
    return run->solved > 0 && run->equivalent <= 0 &&
           (is_solved_but_wrong(run) || bout->sample_outputs == 1 || is_too_large);
}

uint64_t count_empty_solutions(const Group *group, uint32_t column)
{
    uint64_t count = 0;
    for (guint i = 0; i < group->rows->len; i++)
        count += solution_is_empty(group_bout(group, i), group_run(group, i, column));
    return count;
}

Thinness thinness_of(const Group *group)
{
    Thinness thinness = {0};
    Cluster coverage = {0};
    for (guint first = 0, end = 0; first < group->rows->len; first = end) {
        const Bout *bout = group_bout(group, first);
        bool is_thin = bout->coverage >= 0 && bout->coverage < 1;
        for (; end < group->rows->len && bouts_share_instance(bout, group_bout(group, end)); end++)
            for (uint32_t column = 0; !is_thin && column < group->matching->methods->len; column++)
                is_thin = is_solved_but_wrong(group_run(group, end, column));
        thinness.instances++;
        thinness.thin += is_thin;
        thinness.one_class += bout->sample_outputs == 1;
        if (bout->coverage >= 0)
            cluster_add(&coverage, (Cluster){bout->coverage, 1});
    }
    thinness.coverage = coverage.numerator / coverage.denominator;
    return thinness;
}

const char *thinness_text(Thinness thinness)
{
    static const char *const texts[2][2] = {{"", "one class"}, {"thin", "thin, one class"}};
    return texts[thinness.thin > 0][thinness.one_class > 0];
}
