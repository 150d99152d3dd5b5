#include "cli/report_source.h"

#include "base/error.h"
#include "cli/command.h"
#include "cli/database.h"
#include "experiment/read/plan_read.h"
#include "formats/output.h"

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

static Plan *read_file_plan(const char *path, const char *database, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Plan *plan = plan_read(path, NULL, &cause);
    if (!plan)
        fail(error, "%s\n'bench report %s' shows the stored plan, which needs no other file", cause->message,
             database);
    return plan;
}

Report *source_open(const SourceOptions *options, const char *operand, ReportChoice choice, GError **error)
{
    bool is_database = database_is_meant(operand);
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
    const char *experiment = options->experiment ? options->experiment : name;
    g_autoptr(Plan) plan = NULL;
    if (name && g_str_equal(name, experiment) && !options->lists_plans) {
        /* A plan that is asked for by name takes only the file's plots, if it can. */
        plan = read_file_plan(operand, database, options->plan ? NULL : error);
        if (!plan && !options->plan)
            return NULL;
    }
    output_protect(operand);
    output_protect(database);
    if (plan)
        protect_inputs(plan);
    choice.plan = (PlanChoice){experiment, options->plan, options->against, plan};
    choice.only = (const char *const *)options->only;
    choice.reference = options->reference;
    Report *report = report_new(database, &choice, error);
    if (report && report->results->other_build)
        fprintf(stderr, "bench: these results are from another build: %s; 'bench run %s' repeats them\n",
                report->results->other_build, operand);
    return report;
}

bool source_check_output(const char *path, GError **error)
{
    if (path && store_is_database(path))
        return fail_at(error, path, 0, "this is a database, which the output would replace");
    return output_check_writable(path, error);
}
