#include "experiment/export.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/database.h"
#include "experiment/read/plan_read.h"
#include "experiment/read/stored_plan.h"
#include "store/plans.h"

#include <stdio.h>

typedef struct {
    char *output, *format, *experiment;
    char **only, **overrides;
} Options;

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "A new or empty folder (default: exports/NAME)", "FOLDER"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &options->format,
         "The format of samples and tests (default: traces; abbadingo for DFAs)", "FORMAT"},
        {"experiment", 0, 0, G_OPTION_ARG_STRING, &options->experiment,
         "Which of a database's experiments (default: the one run last)", "NAME"},
        {"only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->only,
         "Only the instances with this target or axis value", "KEY=VALUE"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->overrides,
         "Change a value of the file, by its dotted key", "KEY=VALUE"},
        {NULL},
    };
    command_add_options(entries, own);
}

static Plan *read_stored(const Options *options, Store *store, GError **error)
{
    int64_t id;
    if (!store_begin(store, error) || !store_latest_plan(store, options->experiment, &id, error))
        return NULL;
    if (!id && options->experiment) {
        fail_at(error, store_path(store), 0, "holds no experiment '%s'", options->experiment);
        return NULL;
    }
    g_autoptr(Plan) plan = store_get_plan(store, id, error);
    return plan && plan_open_targets(plan, store, error) ? g_steal_pointer(&plan) : NULL;
}

static bool check_empty(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return !listing || !g_dir_read_name(listing) ||
           fail_at(error, folder, 0, "the folder is not empty; remove it, or name another with -o");
}

static bool export_from(const Options *options, const char *path, GError **error)
{
    bool stored = database_is_meant(path);
    if (stored ? options->overrides != NULL : options->experiment != NULL)
        return fail(error, stored ? "--set needs an experiment file" : "--experiment needs a database");
    g_autoptr(Store) store = stored ? store_open(path, STORE_READ, error) : NULL;
    if (stored && !store)
        return false;
    g_autoptr(Plan) plan = stored ? read_stored(options, store, error)
                                  : plan_read(path, (const char *const *)options->overrides, error);
    g_autoptr(Slice) slice = plan ? slice_new(plan, (const char *const *)options->only, error) : NULL;
    if (!slice)
        return false;
    g_autofree char *folder =
        options->output ? g_strdup(options->output) : g_build_filename("exports", plan->name, NULL);
    if (!check_empty(folder, error) || !document_check_destination(NULL, options->format, error) ||
        !export_instances(plan, slice, folder, options->format, error) ||
        (store && !export_scripts(store, plan->id, folder, error)))
        return false;
    printf("Wrote %" G_GUINT64_FORMAT " instances; %s/instances.tsv lists their files.\n",
           slice_count_instances(slice), folder);
    return true;
}

static int run(void *options, char **operands, GError **error)
{
    return export_from(options, operands[0], error) ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command export_command = {
    .name = "export",
    .operands = "FILE.db|EXPERIMENT.yaml",
    .summary = "Write an experiment's targets, samples, tests and scripts as files",
    .examples = "bench export results/encoding.db -o encoding-data\n"
                "bench export experiments/stamina.yaml --only inputs=10 --to stamina",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
