#include "cli/report_source.h"

#include "base/error.h"
#include "cli/command.h"
#include "experiment/plan/plan_read.h"

#include <stdio.h>

void source_options_describe(SourceOptions *options, GArray *entries)
{
    const GOptionEntry own[] = {
        {"db", 0, 0, G_OPTION_ARG_FILENAME, &options->database,
         "An experiment file's results (default results/NAME.db)", "FILE"},
        {"only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->only,
         "Only the runs with this method, target or axis value", "KEY=VALUE"},
        {"reference", 0, 0, G_OPTION_ARG_STRING, &options->reference, "Compare with this method instead",
         "LABEL"},
        {"plan", 0, 0, G_OPTION_ARG_STRING, &options->plan, "An earlier plan, by its name or as 'previous'",
         "PLAN"},
        {"against", 0, 0, G_OPTION_ARG_STRING, &options->against,
         "Add the methods that were different in this plan, as LABEL@PLAN", "PLAN"},
        {"experiment", 0, 0, G_OPTION_ARG_STRING, &options->experiment,
         "One of several in the database (default: the last one run)", "NAME"},
        {NULL},
    };
    command_add_options(entries, own);
}

/* An experiment whose target files are gone can still be reported, with the plots that it stored. */
static bool refresh_plots(Report *report, const char *path, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Plan) plan = plan_read(path, NULL, &trouble);
    if (!plan)
        fprintf(stderr, "bench: %s; keeping to the stored plot settings\n", trouble->message);
    return !plan || results_set_plots(report->results, plan->plots, error);
}

Report *source_open(const SourceOptions *options, const char *operand, ReportChoice choice, bool fresh_plots,
                    GError **error)
{
    bool is_database = store_is_database(operand) || g_str_has_suffix(operand, ".db");
    if (is_database && options->database) {
        fail(error, "--db goes with an experiment file, but %s is a database", operand);
        return NULL;
    }
    g_autofree char *name = is_database ? NULL : plan_read_name(operand, error);
    if (!is_database && !name)
        return NULL;
    g_autofree char *usual = is_database ? g_strdup(operand) : g_strdup_printf("results/%s.db", name);
    const char *database = options->database ? options->database : usual;
    if (!is_database && !g_file_test(database, G_FILE_TEST_EXISTS)) {
        fail_at(error, database, 0, "no results yet; 'bench run %s' makes them", operand);
        return NULL;
    }
    choice.plan =
        (PlanChoice){options->experiment ? options->experiment : name, options->plan, options->against};
    choice.only = (const char *const *)options->only;
    choice.reference = options->reference;
    g_autoptr(Report) report = report_new(database, &choice, error);
    if (report && fresh_plots && !is_database && !refresh_plots(report, operand, error))
        return NULL;
    return g_steal_pointer(&report);
}

bool source_check_output(const char *path, GError **error)
{
    return !path || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || !store_is_database(path) ||
           fail_at(error, path, 0, "this is a database, which the output would replace");
}
