#pragma once

#include "report/statistics/contrast.h"
#include "report/statistics/ranking.h"

/* What to report on. Zero means: the latest plan, whole, by `measure_of_success`. */
typedef struct {
    PlanChoice plan;
    const char *const *only; /* see MatchingChoice */
    const char *reference;
    const char *by;      /* axes between commas */
    const char *measure; /* what is tested, ranked and broken down */
} ReportChoice;

/* The analysis that all formats show. Its tables have a row for each group and method. */
typedef struct {
    Results *results;
    Matching *matching;
    char **only, **by;
    Measure measure;
    GPtrArray *groups;
    GArray *contrasts;   /* NULL without a reference */
    GPtrArray *rankings; /* by group; NULL for fewer than three methods */
} Report;

Report *report_new(const char *database, const ReportChoice *choice, GError **error);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* A row of the report's tables. */
typedef struct {
    const Group *group;
    uint32_t column;
    const Contrast *contrast; /* or NULL */
    const Ranking *ranking;   /* or NULL */
} Entry;

guint report_entries(const Report *report);
Entry report_entry(const Report *report, guint position);
