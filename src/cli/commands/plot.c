#include "cli/command.h"
#include "cli/report_source.h"
#include "report/plot/plots.h"

#include <stdio.h>

typedef struct {
    SourceOptions source;
    char *format, *folder;
    char **assignments, **for_each;
} Options;

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &options->format, "png, pdf or svg (default png)", "FORMAT"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->folder, "Where plots go (default plots/NAME)",
         "FOLDER"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->assignments,
         "Draw just one plot, with this key of a 'plots:' entry", "KEY=VALUE"},
        {"each", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->for_each,
         "Set this key in every plot that it applies to", "KEY=VALUE"},
        {NULL},
    };
    command_add_options(entries, own);
    source_options_describe(&options->source, entries);
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    g_autoptr(Report) report = source_open(&options->source, operands[0], (ReportChoice){0}, error);
    if (!report)
        return STATUS_BAD_INPUT;
    g_autofree char *usual = plots_usual_folder(report);
    PlotOrder order = {options->folder ? options->folder : usual, options->format,
                       (const char *const *)options->assignments, (const char *const *)options->for_each};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool drawn = plots_draw(report, &order, paths, error);
    for (guint i = 0; i < paths->len; i++)
        puts(paths->pdata[i]);
    if (drawn && !paths->len)
        fputs("bench: nothing to plot\n", stderr);
    return drawn ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command plot_command = {
    .name = "plot",
    .operands = "EXPERIMENT.yaml|FILE.db",
    .summary = "Draw an experiment's plots, each with its gnuplot script and data",
    .examples = "bench plot experiments/encoding.yaml --format pdf --each width=8.5 --each title=\n"
                "bench plot results/encoding.db --set measure=compact --set x=states -o figures",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
