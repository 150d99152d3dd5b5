#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "experiment/problems/problem.h"
#include "experiment/read/plan_read.h"
#include "plan/values.h"
#include "report/sections/wording.h"
#include "report/statistics/measure.h"
#include "tuning/tuning.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char *method, *seed, *jobs, *measure;
    char **overrides;
} Options;

static void describe(void *context, GArray *entries)
{
    Options *options = context;
    const GOptionEntry own[] = {
        {"method", 0, 0, G_OPTION_ARG_STRING, &options->method,
         "Only the entries with this name or use (default: all that have a grid)", "NAME"},
        {"measure", 0, 0, G_OPTION_ARG_STRING, &options->measure,
         "The grade to tune for (default solved; on languages, equivalent)", "GRADE"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed,
         "The training seed (default: one derived from the experiment's)", "N"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &options->jobs, "Runs at a time (default: one to a core)", "N"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->overrides,
         "Change a value of the file, by its dotted key", "KEY=VALUE"},
        {NULL},
    };
    command_add_options(entries, own);
}

static bool read_number(const char *option, const char *text, int64_t minimum, int64_t maximum,
                        int64_t *value, GError **error)
{
    if (!text || number_parse_integer(text, minimum, maximum, value, error))
        return true;
    g_prefix_error(error, "%s: ", option);
    return false;
}

/* The experiment with another seed, so that no tuning run is one that will be reported. */
static Plan *read_training_plan(const Options *options, const char *path, GError **error)
{
    g_autoptr(Plan) reported = plan_read(path, (const char *const *)options->overrides, error);
    if (!reported)
        return NULL;
    int64_t seed =
        (int64_t)(reported->seed + 1 + random_seed_from_text(reported->seed, "tuning") % 1000000000);
    if (!read_number("--seed", options->seed, 0, INT64_C(1) << 53, &seed, error))
        return NULL;
    if ((uint64_t)seed == reported->seed) {
        fail(error,
             "--seed: %" PRId64 " is the experiment's own seed, and tuning on it would flatter the winner",
             seed);
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *reseeding = g_strdup_printf("seed=%" PRId64, seed % (INT64_C(1) << 53));
    for (char **override = options->overrides; override && *override; override++)
        g_strv_builder_add(builder, *override);
    g_strv_builder_add(builder, reseeding);
    g_auto(GStrv) overrides = g_strv_builder_end(builder);
    return plan_read(path, (const char *const *)overrides, error);
}

static void print_key(const char *lead, const char *key, const char *value, bool is_text)
{
    g_autofree char *quoted = values_quote(value);
    printf("%s%s: %s\n", lead, key, is_text ? quoted : value);
}

/* Whether the method would come to this value by itself. */
static bool is_implied(const Contender *contender, const Settings *defaults, const char *name)
{
    g_autoptr(Settings) trial = settings_copy(contender->settings);
    settings_set(trial, name, settings_text(defaults, name), NULL);
    return (!settings_is_auto(trial, name) || method_resolve(contender->method, trial, NULL)) &&
           g_str_equal(settings_text(trial, name), settings_text(contender->settings, name));
}

static void print_entry(const Plan *plan, const char *name, const Contender *winner)
{
    print_key("  - ", "use", winner->method->name, false);
    if (!g_str_equal(name, winner->method->name))
        print_key("    ", "name", name, true);
    g_autoptr(Settings) defaults = method_settings(winner->method);
    const Settings *all[] = {winner->settings, winner->rules};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        for (const Parameter *row = settings_table(all[i]); row && row->name; row++) {
            const char *value = settings_text(all[i], row->name);
            bool implied = i ? g_str_equal(value, settings_text(plan->rules, row->name))
                             : is_implied(winner, defaults, row->name);
            if (values_find(winner->values, row->name) && (!implied || values_find(winner->axes, row->name)))
                print_key("    ", row->name, value, row->type == PARAMETER_TEXT);
        }
    }
    g_autofree char *parameters =
        winner->parameters && winner->parameters->len ? values_format(winner->parameters) : NULL;
    if (parameters)
        print_key("    ", "parameters", parameters, false);
}

static void print_standings(const Tuning *tuning, const Heat *heat)
{
    fprintf(stderr, "\n%6s  %10s  %12s\n", "runs", measure_name(tuning->measure), "budget spent");
    for (guint i = 0; i < heat->contenders->len; i++) {
        const RaceStanding *standing = race_standing(heat->race, i);
        g_autofree char *grade = word_percent(standing->total.grade / (double)standing->blocks);
        g_autofree char *cost = word_percent(standing->total.cost / (double)standing->blocks);
        /* The first runs can be the easier ones, so a loser's share does not compare with the winner's. */
        g_autofree char *ahead = word_percent(standing->leaders_grade / (double)standing->blocks);
        g_autofree char *fate = standing->dropped ? g_strconcat("dropped; leader had ", ahead, NULL)
                                                  : g_strdup(i == race_leader(heat->race) ? "winner" : "");
        fprintf(stderr, "%6" PRIu64 "  %10s  %12s  %-25s  %s\n", standing->blocks, grade, cost, fate,
                ((const Contender *)heat->contenders->pdata[i])->label);
    }
}

static int print_winners(const Tuning *tuning)
{
    const Plan *plan = tuning->plan;
    int status = tuning->failures ? STATUS_NO : STATUS_DONE;
    uint64_t candidates = 0;
    for (guint i = 0; i < tuning->heats->len; i++) {
        print_standings(tuning, &g_array_index(tuning->heats, Heat, i));
        candidates += g_array_index(tuning->heats, Heat, i).contenders->len;
    }
    fprintf(stderr, "\n%" PRIu64 " runs of the grid's %" PRIu64 "; %" PRIu64 " failed\n\n", tuning->runs,
            candidates * plan->instances * plan->repeats, tuning->failures);
    printf("methods:\n");
    for (guint i = 0; i < tuning->heats->len; i++) {
        const Heat *heat = &g_array_index(tuning->heats, Heat, i);
        uint32_t leader = race_leader(heat->race);
        if (heat->contenders->len > 1 && !race_standing(heat->race, leader)->total.grade) {
            fprintf(stderr,
                    "bench: no winner for '%s': no run was %s; try a larger budget or easier targets\n",
                    heat->name, measure_name(tuning->measure));
            status = STATUS_NO;
            continue;
        }
        printf("  # The best of %u on training seed %" PRIu64 "; %u not clearly worse.\n",
               heat->contenders->len, plan->seed, heat->left - 1);
        if (heat->left > 1 && !race_can_tell(heat->race))
            printf(
                "  # Too few targets to tell them apart: add targets or, for a single one, samples.count.\n");
        print_entry(plan, heat->name, heat->contenders->pdata[leader]);
    }
    return status;
}

static int run(void *context, char **operands, GError **error)
{
    const Options *options = context;
    int64_t jobs = 0;
    Measure measure;
    if (!read_number("--jobs", options->jobs, 1, 4096, &jobs, error) ||
        !measure_find(options->measure, &measure, error))
        return STATUS_BAD_INPUT;
    if (!measure_is_share(measure)) {
        fail(error, "--measure: '%s' is no grade; a race weighs cost by itself", options->measure);
        return STATUS_BAD_INPUT;
    }
    g_autoptr(Plan) plan = read_training_plan(options, operands[0], error);
    if (plan && !options->measure && plan_cell(plan, 0)->family->problem->gives_feedback)
        measure = MEASURE_EQUIVALENT;
    g_autoptr(Tuning) tuning = plan ? tuning_new(plan, options->method, measure, error) : NULL;
    if (!tuning)
        return STATUS_BAD_INPUT;
    const atomic_int *signal = interrupt_catch();
    while (!tuning_is_over(tuning)) {
        if (!tuning_advance(tuning, (uint32_t)jobs, signal, error))
            return STATUS_BAD_INPUT;
        if (*signal)
            return STATUS_SIGNAL + *signal;
        fprintf(stderr, "after %" PRIu64 " of %" PRIu64 " runs each", tuning->blocks,
                plan->instances * plan->repeats);
        for (guint i = 0; i < tuning->heats->len; i++) {
            const Heat *heat = &g_array_index(tuning->heats, Heat, i);
            fprintf(stderr, "%s %s has %u of %u left", i ? "," : ":", heat->name, heat->left,
                    heat->contenders->len);
        }
        fputc('\n', stderr);
    }
    return print_winners(tuning);
}

const Command tune_command = {
    .name = "tune",
    .operands = "EXPERIMENT.yaml",
    .summary = "Race each method's parameter grid on training seeds, and print the winners as YAML",
    .examples = "bench tune experiments/selection.yaml\n"
                "bench tune experiments/encoding.yaml --method reference --set "
                "'methods.reference.population=[50, 200]'",
    .min_operands = 1,
    .max_operands = 1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
