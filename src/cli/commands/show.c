#include "automata/compare.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "base/number.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/kinds/restarting.h"
#include "cli/report_source.h"
#include "experiment/run/rerun.h"
#include "formats/traces.h"
#include "store/lookup.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char *output, *part;
    gboolean replay;
} Options;

typedef enum { PART_SAMPLE, PART_TARGET, PART_ANSWER, PARTS } Part;
static const char *const PART_NAMES[] = {"sample", "target", "answer"};

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"replay", 0, 0, G_OPTION_ARG_NONE, &options->replay,
         "Do the run again, and say whether it ends alike", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Write the answer (.dot, .svg, ...), the sample (.traces, ...) or everything (.txt) to this file",
         "FILE"},
        {"part", 0, 0, G_OPTION_ARG_STRING, &options->part, "Write only the sample, target or answer",
         "PART"},
        {NULL},
    };
    command_add_options(entries, own);
}

static void print_line(const char *line)
{
    puts(line);
}

static void print_steps(const char *key, const Sample *steps)
{
    g_autoptr(GString) text = g_string_new(NULL);
    traces_append_preview(text, steps, 0, steps->steps);
    printf("%s:%s\n", key, text->str);
}

static bool print_difference(const Document *target, const Document *answer, GError **error)
{
    printf("\n# Answer against target\n");
    if (!answer->machine) {
        Document named = *target;
        named.name = (char *)"the target";
        return check_restarting(answer, &named, error) != STATUS_BAD_INPUT;
    }
    g_autoptr(Sample) witness = machine_distinguish(target->machine, answer->machine);
    if (!witness) {
        printf("No sequence of the inputs above tells them apart.\n");
        return true;
    }
    g_autoptr(GString) inputs = g_string_new(witness->steps ? "" : " (the empty one)");
    for (uint32_t step = 0; step < witness->steps; step++)
        traces_spell_input(g_string_append_c(inputs, ' '), witness->inputs->names[witness->input[step]]);
    printf("distinguishing_input:%s\n", inputs->str);
    g_autoptr(Sample) answers = simulate_predict(answer->machine, witness);
    print_steps("target_gives", witness);
    print_steps("answer_gives", answers);
    return true;
}

static bool print_run(const FoundRun *run, const Values *settings, const Document *const *parts,
                      GError **error)
{
    for (char **fact = run->facts; *fact; fact += 2)
        printf("%s: %s\n", fact[0], fact[1]);
    printf("settings:\n");
    for (guint v = 0; v < settings->len; v++)
        printf("  %s: %s\n", values_at(settings, v)->key, values_at(settings, v)->text);
    for (Part part = 0; part < PARTS; part++) {
        printf("\n# The %s\n%s", PART_NAMES[part], parts[part] ? "" : "There is none.\n");
        if (parts[part] && !document_write(parts[part], NULL, NULL, error))
            return false;
    }
    return !parts[PART_TARGET] || !parts[PART_ANSWER] ||
           print_difference(parts[PART_TARGET], parts[PART_ANSWER], error);
}

static bool write_part(const Options *options, const Document *const *parts, GError **error)
{
    for (Part part = 0; options->part && part < PARTS; part++)
        if (g_str_equal(options->part, PART_NAMES[part]))
            return parts[part] ? document_write(parts[part], options->output, NULL, error)
                               : fail(error, "this run has no %s", options->part);
    if (options->part)
        return fail(error, "--part: expected sample, target or answer, not '%s'", options->part);
    /* The extension decides: a format for samples cannot hold a machine. */
    if (!document_check_destination(options->output, NULL, error))
        return false;
    g_autoptr(GError) refusal = NULL;
    if (parts[PART_ANSWER] && document_write(parts[PART_ANSWER], options->output, NULL, &refusal))
        return true;
    return document_write(parts[PART_SAMPLE], options->output, NULL, NULL) ||
           fail(error, "%s", refusal ? refusal->message : "this run has no answer");
}

/* A run that the clock ended gets as far as the machine's speed allows. */
static bool was_ended_by_clock(const FoundRun *run)
{
    const char *budget = found_run_fact(run, "budget_seconds");
    return budget && g_ascii_strtod(found_run_fact(run, "seconds"), NULL) >= g_ascii_strtod(budget, NULL);
}

static int replay_and_compare(Rerun *rerun, const FoundRun *run, FILE *out, GError **error)
{
    const atomic_int *signal = interrupt_catch();
    const RunRecord *again = rerun_do(rerun, signal, error);
    if (*signal || !again)
        return *signal ? STATUS_SIGNAL + *signal : STATUS_BAD_INPUT;
    const Measures *measures = &again->measures;
    const char *status = run_status_name(measures->status);
    g_autofree char *evaluations = g_strdup_printf("%" PRId64, measures->evaluations);
    bool same_answer = !g_strcmp0(again->machine, run->machine);
    bool same = same_answer && g_str_equal(status, found_run_fact(run, "status")) &&
                g_str_equal(evaluations, found_run_fact(run, "evaluations"));
    bool clocked = was_ended_by_clock(run);
    fprintf(out, "\n# Replay\nreplay: %s\n",
            same      ? "identical"
            : clocked ? "different, as a run that the clock ended may be"
                      : "different");
    fprintf(out, "replay_status: %s\nreplay_solved: %d\nreplay_evaluations: %s\nreplay_seconds: %.6f\n",
            status, measures->grades.solved, evaluations, measures->seconds);
    fprintf(out, "replay_answer: %s\n", same_answer ? "the same" : again->machine ? "another" : "none");
    if (!same_answer && again->machine)
        fputs(again->machine, out);
    return same || clocked ? STATUS_DONE : STATUS_NO;
}

static int show(const Options *options, Store *store, const FoundRun *run, GError **error)
{
    g_autoptr(Rerun) rerun = rerun_new(store, run->plan, &run->job, error);
    g_autoptr(Document) answer =
        rerun && run->machine ? document_parse("the answer", run->machine, strlen(run->machine), NULL, error)
                              : NULL;
    if (!rerun || (run->machine && !answer))
        return STATUS_BAD_INPUT;
    if (rerun->code_changed)
        fputs("bench: this build has other code for the run than the one that stored it\n", stderr);

    const Document *parts[PARTS] = {&rerun->view.sample, rerun->has_target ? &rerun->view.target : NULL,
                                    answer};
    bool whole = !options->part && (!options->output || g_str_equal(options->output, "-") ||
                                    g_str_has_suffix(options->output, ".txt"));
    if (whole && options->output && !g_str_equal(options->output, "-") &&
        !freopen(options->output, "w", stdout)) {
        fail_at(error, options->output, 0, "%s", g_strerror(errno));
        return STATUS_BAD_INPUT;
    }
    if (!(whole ? print_run(run, rerun->settings, parts, error) : write_part(options, parts, error)))
        return STATUS_BAD_INPUT;
    return options->replay ? replay_and_compare(rerun, run, whole || options->output ? stdout : stderr, error)
                           : STATUS_DONE;
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    int64_t id = 0;
    if (!operands[1] && (options->replay || options->output || options->part)) {
        fail(error, "name a run; 'bench show %s' lists them", operands[0]);
        return STATUS_BAD_INPUT;
    }
    if (operands[1] && !number_parse_integer(operands[1], 0, INT64_MAX, &id, NULL)) {
        fail(error, "'%s' is not a run's number; 'bench show %s' lists them", operands[1], operands[0]);
        return STATUS_BAD_INPUT;
    }
    g_autoptr(Store) store = store_open(operands[0], STORE_READ, error);
    if (!store || !source_check_output(options->output, error))
        return STATUS_BAD_INPUT;
    if (!operands[1])
        return store_list_runs(store, print_line, error) ? STATUS_DONE : STATUS_BAD_INPUT;
    g_auto(FoundRun) found = {0};
    return store_find_run(store, id, &found, error) ? show(options, store, &found, error) : STATUS_BAD_INPUT;
}

const Command show_command = {
    .name = "show",
    .operands = "FILE.db [RUN]",
    .summary = "Show a run's settings, sample, target and answer, or list the runs",
    .examples = "bench show results/encoding.db\n"
                "bench show results/encoding.db 412087365190243 --replay\n"
                "bench show results/encoding.db 412087365190243 -o answer.svg\n"
                "bench show results/encoding.db 412087365190243 --part target -o target.dot",
    .min_operands = 1,
    .max_operands = 2,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
