#include "cli/command.h"
#include "cli/report_source.h"
#include "formats/document.h"
#include "formats/output.h"
#include "report/pages/render.h"

typedef struct {
    SourceOptions source;
    char *format, *output, *by, *measure, *table, *columns;
    gboolean omits_notes;
} Options;

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &options->format,
         "text, csv, markdown, latex or html (default: by the extension, else text)", "FORMAT"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, "Write to this file", "FILE"},
        {"by", 0, 0, G_OPTION_ARG_STRING, &options->by, "Split every table by these axes, between commas",
         "AXES"},
        {"measure", 0, 0, G_OPTION_ARG_STRING, &options->measure,
         "What to test and rank: solved, compact, equivalent, accuracy, bcr, states, evaluations, time, ...",
         "MEASURE"},
        {"table", 0, 0, G_OPTION_ARG_STRING, &options->table,
         "Only this table: results, tests, pairs, ranks, cost, bcr-by-states-and-sequences, ...", "NAME"},
        {"columns", 0, 0, G_OPTION_ARG_STRING, &options->columns,
         "Only these columns of that table, between commas", "NAMES"},
        {"no-notes", 0, 0, G_OPTION_ARG_NONE, &options->omits_notes, "Leave out the notes below tables",
         NULL},
        {"plans", 0, 0, G_OPTION_ARG_NONE, &options->source.lists_plans, "List the database's plans instead",
         NULL},
        {NULL},
    };
    command_add_options(entries, own);
    source_options_describe(&options->source, entries);
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    Rendering rendering = {REPORT_TEXT, options->table, options->columns, options->omits_notes};
    output_protect(operands[0]);
    if (!source_check_output(options->output, error) ||
        !report_format_find(options->format, options->output, &rendering.format, error))
        return STATUS_BAD_INPUT;
    ReportChoice choice = {.by = options->by, .measure = options->measure};
    g_autoptr(Report) report = source_open(&options->source, operands[0], choice, error);
    if (!report)
        return STATUS_BAD_INPUT;
    g_autoptr(GString) text = options->source.lists_plans ? report_render_plans(report->results)
                                                          : report_render(report, &rendering, error);
    return text && output_write(options->output, text, error) ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command report_command = {
    .name = "report",
    .operands = "EXPERIMENT.yaml|FILE.db",
    .summary = "Compare an experiment's methods: verdicts, intervals and tests, as tables or a web page",
    .examples = "bench report experiments/encoding.yaml\n"
                "bench report experiments/encoding.yaml --by states --measure compact\n"
                "bench report results/encoding.db -o encoding.html\n"
                "bench report results/encoding.db --table results --columns solved,verdict -o results.tex\n"
                "bench report results/encoding.db --against previous --format latex",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
