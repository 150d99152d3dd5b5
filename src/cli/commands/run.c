#include "automata/circuit.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/conclude.h"
#include "cli/database.h"
#include "cli/interrupt.h"
#include "cli/run_progress.h"
#include "experiment/cluster/slurm.h"
#include "experiment/read/plan_read.h"
#include "experiment/read/stored_plan.h"
#include "experiment/run/conditions.h"
#include "experiment/run/runner.h"
#include "plan/slice.h"
#include "store/plans.h"
#include "store/redo.h"

#include <stdio.h>

typedef struct {
    char *database, *jobs, *shard, *reuse;
    char **only, **overrides;
    gboolean dry_run, redo, retry, no_report, slurm;
    char *partition, *time, *account, *tasks;
    gint64 submitted, redo_since;
} Options;

/* The command, checked and ready. */
typedef struct {
    const Options *options;
    Plan *plan;
    char *database;
    Slice *slice;
    RunSelection selection;
    uint32_t jobs;
    char *redo_key; /* what a --redo must share with an interrupted one to carry it on */
} Request;

static void request_clear(Request *request)
{
    g_clear_pointer(&request->slice, slice_free);
    g_clear_pointer(&request->plan, plan_free);
    store_close(request->selection.elsewhere);
    g_free(request->database);
    g_free(request->redo_key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static void describe(void *pointer, GArray *entries)
{
    Options *o = pointer;
    const GOptionEntry options[] = {
        {"db", 0, 0, G_OPTION_ARG_FILENAME, &o->database, "Where results go (default results/NAME.db)",
         "FILE"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &o->jobs,
         "Runs at a time (default: one to a core; 1 in a Slurm task)", "N"},
        {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &o->dry_run, "Only say what would run, why, and for how long",
         NULL},
        {"only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &o->only,
         "Only the runs with this method, target or axis value", "KEY=VALUE"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &o->overrides,
         "Change a value of the file, by its dotted key", "KEY=VALUE"},
        {"redo", 0, 0, G_OPTION_ARG_NONE, &o->redo, "Repeat stored runs too", NULL},
        {"retry", 0, 0, G_OPTION_ARG_NONE, &o->retry, "Repeat the runs that crashed or otherwise failed",
         NULL},
        {"no-report", 0, 0, G_OPTION_ARG_NONE, &o->no_report, "End without the table and the plots", NULL},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &o->shard, "Only this share of the instances, counted from 1",
         "I/N"},
        {"reuse", 0, 0, G_OPTION_ARG_FILENAME, &o->reuse, "Leave out the runs that this database holds",
         "FILE"},
        {"slurm", 0, 0, G_OPTION_ARG_NONE, &o->slurm, "Submit the runs to Slurm as a job array", NULL},
        {"partition", 0, 0, G_OPTION_ARG_STRING, &o->partition, "Slurm's partition", "NAME"},
        {"time", 0, 0, G_OPTION_ARG_STRING, &o->time, "Slurm's time limit for each task", "TIME"},
        {"account", 0, 0, G_OPTION_ARG_STRING, &o->account, "Slurm's account", "NAME"},
        {"tasks", 0, 0, G_OPTION_ARG_STRING, &o->tasks, "Tasks in Slurm's job array", "N"},
        {"submitted", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_INT64, &o->submitted, "When Slurm got this task",
         "TIME"},
        {"redo-since", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_INT64, &o->redo_since, "When its --redo began",
         "TIME"},
        {0},
    };
    command_add_options(entries, options);
}

static bool read_counts(Request *request, GError **error)
{
    enum { MOST_JOBS = 4096 };
    const Options *options = request->options;
    int64_t jobs = options->slurm, shard = 0, shards = 0;
    if (options->jobs && !number_parse_integer(options->jobs, 1, MOST_JOBS, &jobs, error)) {
        g_prefix_error(error, "--jobs: ");
        return false;
    }
    g_auto(GStrv) parts = options->shard ? g_strsplit(options->shard, "/", 2) : NULL;
    if (parts && (g_strv_length(parts) != 2 || !number_parse_integer(parts[1], 1, INT32_MAX, &shards, NULL) ||
                  !number_parse_integer(parts[0], 1, shards, &shard, NULL)))
        return fail(error, "--shard %s: expected I/N with I from 1 to N, as in 1/4", options->shard);
    if (options->slurm && (options->shard || options->reuse))
        return fail(error, "--slurm makes its own shards, so it takes neither --shard nor --reuse");
    request->jobs = conditions_here(jobs).jobs;
    request->selection =
        (RunSelection){.shard = shard,
                       .shards = shards,
                       .redo = options->redo,
                       .retry = options->retry,
                       .since = options->redo_since ? options->redo_since : options->submitted,
                       .deal = options->submitted};
    return true;
}

static bool apply_slurm_options(const Options *options, Plan *plan, GError **error)
{
    const char *keys[] = {"partition", "time", "account", "tasks"};
    const char *values[] = {options->partition, options->time, options->account, options->tasks};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (values[i] && !options->slurm)
            return fail(error, "--%s needs --slurm", keys[i]);
        if (values[i] && !settings_set(plan->slurm, keys[i], values[i], error))
            return false;
    }
    return true;
}

static Plan *load_latest_plan(const Options *options, const char *path, GError **error)
{
    if (options->overrides) {
        fail(error, "--set needs an experiment file, but %s is a database", path);
        return NULL;
    }
    int64_t id;
    g_autoptr(Store) store = store_open(path, options->submitted ? STORE_CONSULT : STORE_READ, error);
    if (!store || !store_begin(store, error) || !store_latest_plan(store, NULL, &id, error))
        return NULL;
    g_autoptr(Plan) plan = store_get_plan(store, id, error);
    if (!plan || !plan_make_runnable(plan, store, error))
        return NULL;
    /* Only a Slurm task, which may start after later edits, leaves its plan's date alone. */
    if (!options->submitted)
        plan->used = 0;
    return g_steal_pointer(&plan);
}

/* With many files, a note must say which it is about. */
static void print_notes(const Document *document)
{
    for (guint n = 0; document && n < document->notes->len; n++) {
        const char *note = document->notes->pdata[n];
        if (!g_str_has_prefix(note, "note: "))
            continue;
        note += strlen("note: ");
        bool names_file = g_str_has_prefix(note, document->name) && note[strlen(document->name)] == ':';
        g_printerr("note: %s%s%s\n", names_file ? "" : document->name, names_file ? "" : ": ", note);
    }
}

static bool prepare(Request *request, const char *path, GError **error)
{
    const Options *options = request->options;
    RunSelection *selection = &request->selection;
    bool stored = database_is_meant(path);
    if (!read_counts(request, error))
        return false;
    request->plan = stored ? load_latest_plan(options, path, error)
                           : plan_read(path, (const char *const *)options->overrides, error);
    if (!request->plan || !apply_slurm_options(options, request->plan, error))
        return false;
    for (guint f = 0; f < request->plan->families->len; f++) {
        const TargetSource *source = &((const Family *)request->plan->families->pdata[f])->source;
        print_notes(source->document);
        print_notes(source->test);
        if (source->facts.omits_inputs)
            g_printerr("note: %s: with over %d input bits, runs use %u vectors that fire every row, and "
                       "are not graded as equivalent\n",
                       source->document->name, CIRCUIT_NARROW_BITS, source->facts.inputs);
    }
    g_autofree char *only = options->only ? g_strjoinv("\n", options->only) : g_strdup("");
    request->redo_key =
        g_strdup_printf("%s %u/%u %s", plan_tag(request->plan), selection->shard, selection->shards, only);
    if (options->only) {
        if (!(selection->context = request->slice =
                  slice_new(request->plan, (const char *const *)options->only, error)))
            return false;
        selection->wanted = slice_wants;
    }
    g_autofree char *usual = stored ? g_strdup(path) : g_strdup_printf("results/%s.db", request->plan->name);
    const char *reuse = options->reuse;
    protect_inputs(request->plan);
    if (options->database && !database_check_name(options->database, error))
        return false;
    if (options->database || !options->shard) {
        request->database = g_strdup(options->database ? options->database : usual);
    } else {
        request->database = g_strdup_printf("results/%s.shard-%u-of-%u.db", request->plan->name,
                                            selection->shard, selection->shards);
        if (!reuse && g_file_test(usual, G_FILE_TEST_EXISTS))
            reuse = usual;
    }
    return !reuse ||
           (selection->elsewhere = store_open(reuse, options->submitted ? STORE_CONSULT : STORE_READ, error));
}

/* A --redo carries on with an interrupted one, unless that has nothing left to do. */
static Survey *survey_request(Request *request, Store *store, FILE *stream, GError **error)
{
    const Options *options = request->options;
    RunSelection *selection = &request->selection;
    int64_t conditions = options->slurm ? 0 : conditions_here(request->jobs).id, since = 0;
    if (store && !options->submitted && !store_find_redo(store, request->redo_key, &since, error))
        return NULL;
    if (since) {
        RunSelection rest = *selection;
        rest.redo = true;
        rest.since = since;
        g_autoptr(Survey) survey = survey_new(request->plan, store, &rest, 0, error);
        if (!survey)
            return NULL;
        if (survey->to_run)
            fprintf(stream, "an interrupted --redo has %" G_GUINT64_FORMAT " runs left; %s\n", survey->to_run,
                    options->redo ? "carrying on" : "--redo carries on with it");
        selection->since = survey->to_run && options->redo ? since : 0;
    }
    return survey_new(request->plan, store, selection, conditions, error);
}

static Survey *announce(Request *request, Store *store, FILE *stream, GError **error)
{
    bool slurm = request->options->slurm;
    g_autoptr(Survey) survey = survey_request(request, store, stream, error);
    if (!survey)
        return NULL;
    /* One shard of a slice may well be empty. */
    if (request->slice && !request->options->shard && !survey->reused && !survey->to_run) {
        fail(error, "--only: no run fits all of the conditions");
        return NULL;
    }
    uint64_t cores = (uint64_t)request->jobs * (slurm ? slurm_tasks(request->plan, survey) : 1);
    g_autoptr(GString) text = describe_survey(request->plan, survey, cores);
    fputs(text->str, stream);
    return g_steal_pointer(&survey);
}

static bool dry_run(Request *request, GError **error)
{
    g_autoptr(Store) store = NULL;
    if (g_file_test(request->database, G_FILE_TEST_EXISTS) &&
        !(store = store_open(request->database, STORE_READ, error)))
        return false;
    g_autoptr(Survey) survey = announce(request, store, stdout, error);
    for (guint c = 0; survey && c < request->plan->contenders->len; c++) {
        const Contender *contender = plan_contender(request->plan, c);
        printf("%s  %s%s\n", c ? "" : "methods:\n", contender->label,
               contender == request->plan->reference ? " (the reference)" : "");
    }
    return survey;
}

static bool submit(const Request *request, const Survey *survey, GError **error)
{
    const Options *options = request->options;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **condition = options->only; condition && *condition; condition++) {
        g_strv_builder_add(builder, "--only");
        g_strv_builder_add(builder, *condition);
    }
    if (options->redo || options->retry)
        g_strv_builder_add(builder, options->redo ? "--redo" : "--retry");
    g_autofree char *since = g_strdup_printf("--redo-since=%" G_GINT64_FORMAT, request->selection.since);
    if (request->selection.since)
        g_strv_builder_add(builder, since);
    g_auto(GStrv) passed_on = g_strv_builder_end(builder);
    g_auto(Submission) submission = {0};
    if (!slurm_submit(request->plan, survey, request->database, request->jobs, (const char *const *)passed_on,
                      &submission, error))
        return false;
    printf("Submitted job %s, an array of %u, and job %s, which merges it into %s.\n"
           "The comparison will be in %s/report.log.\n",
           submission.array_job, submission.tasks, submission.merge_job, request->database,
           submission.folder);
    return true;
}

static int run_here(const Request *request, Store *store, const Survey *survey, GError **error)
{
    RunProgress progress = run_progress_begin(request->plan, survey->to_run);
    RunOptions options = {request->selection, request->jobs, interrupt_catch(), run_progress_observe,
                          &progress};
    bool ran = runner_run(request->plan, store, &options, error);
    interrupt_exit();
    if (!ran) {
        run_progress_erase(&progress);
        return STATUS_BAD_INPUT;
    }
    run_progress_end(&progress);
    if (*options.signal) {
        fprintf(stderr, "stopped; what finished is in %s, and the same command carries on\n",
                request->database);
        return STATUS_SIGNAL + *options.signal;
    }
    return progress.failed > progress.outside_timeouts ? STATUS_NO : STATUS_DONE;
}

static int carry_out(Request *request, GError **error)
{
    const Options *options = request->options;
    g_autoptr(Store) store = database_await(request->database, error);
    if (!store || (options->slurm && !slurm_collect(store, error)))
        return STATUS_BAD_INPUT;
    g_autoptr(Survey) survey = announce(request, store, stderr, error);
    bool notes_redo = options->redo && !options->submitted;
    int64_t since = request->selection.since ? request->selection.since : g_get_real_time();
    if (!survey || !store_put_plan(store, request->plan, error) ||
        (notes_redo && !store_note_redo(store, request->redo_key, since, error)) ||
        !store_commit(store, error))
        return STATUS_BAD_INPUT;
    if (options->slurm && survey->to_run) {
        /* The merging job, on another host, must find it at rest. */
        g_clear_pointer(&store, store_close);
        return submit(request, survey, error) ? STATUS_DONE : STATUS_BAD_INPUT;
    }
    int status = survey->to_run ? run_here(request, store, survey, error) : STATUS_DONE;
    if (notes_redo && status <= STATUS_NO && !store_forget_redo(store, request->redo_key, error))
        return STATUS_BAD_INPUT;
    g_clear_pointer(&store, store_close);
    if (status > STATUS_NO || options->shard || options->no_report)
        return status;
    return report_conclude(request->database, request->plan->name, error) ? status : STATUS_BAD_INPUT;
}

static int run_experiment(void *options, char **operands, GError **error)
{
    interrupt_exit();
    g_auto(Request) request = {options};
    if (!prepare(&request, operands[0], error))
        return STATUS_BAD_INPUT;
    if (request.options->dry_run)
        return dry_run(&request, error) ? STATUS_DONE : STATUS_BAD_INPUT;
    return carry_out(&request, error);
}

const Command run_command = {
    .name = "run",
    .operands = "EXPERIMENT.yaml|FILE.db",
    .summary = "Run what an experiment still lacks, print the comparison and draw the plots",
    .examples = "bench run experiments/encoding.yaml\n"
                "bench run experiments/encoding.yaml --dry-run --set budget.seconds=2\n"
                "bench run experiments/encoding.yaml --only states=8 --only method=reference --redo\n"
                "bench run experiments/encoding.yaml --slurm --partition short",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run_experiment,
};
