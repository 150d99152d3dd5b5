#include "plan/keys.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "base/error.h"
#include "base/number.h"

static const char *stop_name(size_t stop)
{
    static const char *const NAMES[] = {"solved", "compact", "budget", NULL};
    return NAMES[stop];
}

static const char *feedback_name(size_t feedback)
{
    static const char *const NAMES[] = {"none", "counterexamples", NULL};
    return NAMES[feedback];
}

const Parameter *experiment_parameters(void)
{
    static const Parameter TABLE[] = {
        {"name", PARAMETER_TEXT, "", "names the database and the plots' folder; by default the file's name"},
        {"description", PARAMETER_TEXT, "", "what the experiment asks"},
        {"seed", PARAMETER_INTEGER, "1", "decides every target, sample and run", 0, 0x1p53},
        {"repeats", PARAMETER_INTEGER, "1", "runs of each method on each instance", 1, 1e9},
        {"reference", PARAMETER_TEXT, "",
         "label of the method that the others are compared with; by default `reference`, else the first"},
        {"tables", PARAMETER_TEXT, "",
         "more tables for the report, between commas: bcr-by-states-and-noise, ..."},
        {0},
    };
    return TABLE;
}

const Parameter *rule_parameters(void)
{
    static const Parameter TABLE[] = {
        {"max_states", PARAMETER_TEXT, "2m-1", "the bound that methods get: 2m-1, m, a number, or none"},
        {"stop", PARAMETER_CHOICE, "budget", "where the harness ends a run", .choice = stop_name},
        {"feedback", PARAMETER_CHOICE, "none", "whether misjudged words join the sample, round after round",
         .choice = feedback_name},
        {0},
    };
    return TABLE;
}

const Parameter *budget_parameters(void)
{
    static const Parameter TABLE[] = {
        {"seconds", PARAMETER_REAL, "0",
         "processor seconds for a run, or wall time of a command; 0: no limit", 0, 1e7},
        {"evaluations", PARAMETER_INTEGER, "0", "candidates scored in a run; 0: no limit", 0, 0x1p53},
        {"memory", PARAMETER_INTEGER, "auto",
         "megabytes for a run; auto: a worker's share of the machine, 1024 at least", 16, 1e8},
        {"hang", PARAMETER_REAL, "auto",
         "seconds after which a run is killed; auto: twice `seconds` and 3 more, or else an hour "
         "without an evaluation",
         0.1, 1e8},
        {0},
    };
    return TABLE;
}

const Parameter *random_target_parameters(void)
{
    static const Parameter TABLE[] = {
        {"kind", PARAMETER_CHOICE, "mealy", "the kind of machine", .choice = kind_name},
        {"states", PARAMETER_INTEGER, "4", "states of its minimal form", 1, MACHINE_MAX_TRANSITIONS},
        {"inputs", PARAMETER_INTEGER, "2", "input symbols", 1, MACHINE_MAX_TRANSITIONS},
        {"outputs", PARAMETER_INTEGER, "2", "output symbols; a DFA has 2", 1, MACHINE_MAX_TRANSITIONS},
        {"count", PARAMETER_INTEGER, "1", "targets of each shape", 1, 1e9},
        {"generator", PARAMETER_CHOICE, "uniform",
         "forest-fire makes DFAs shaped like software, as in STAMINA", .choice = generator_name},
        {0},
    };
    return TABLE;
}

const Parameter *file_target_parameters(void)
{
    static const Parameter TABLE[] = {
        {"files", PARAMETER_TEXT, "", "targets or samples: a file, a folder or a glob, or a list of them"},
        {"except", PARAMETER_TEXT, "", "file names to leave out: a glob, or a list of them"},
        {"test", PARAMETER_TEXT, "", "a sample to measure accuracy on; {name} stands for each file's stem"},
        {0},
    };
    return TABLE;
}

const Parameter *sample_parameters(void)
{
    static const Parameter TABLE[] = {
        {"design", PARAMETER_CHOICE, "random", "how sequences are chosen", .choice = design_name},
        {"sequences", PARAMETER_TEXT, "auto",
         "walks or words: a number, or a multiple of the target's states such as 3m; auto: 20, or what the "
         "design needs"},
        {"length", PARAMETER_INTEGER, "auto",
         "steps of a walk, the longest word, or random steps after a covered transition; auto: 30, "
         "Abbadingo's rule, or 0",
         0, SAMPLE_MAX_STEPS},
        {"noise", PARAMETER_REAL, "0", "the chance that an output is replaced by another", 0, 0.5},
        {"structurally_complete", PARAMETER_BOOLEAN, "false",
         "draw again until every transition is used and a word ends in every state"},
        {"sparsity", PARAMETER_REAL, "auto",
         "the percentage of STAMINA's training words that is kept; auto: 100", 0.001, 100},
        {"holdout", PARAMETER_REAL, "auto",
         "the share of a sample file's distinct sequences that is kept back for grading; auto: none", 0.001,
         0.999},
        {"folds", PARAMETER_INTEGER, "auto", "parts of a sample file, each kept back in turn; auto: none", 2,
         1e6},
        {0},
    };
    return TABLE;
}

const Parameter *split_parameters(void)
{
    return parameter_find(sample_parameters(), "holdout", NULL);
}

const Parameter *sample_count_parameters(void)
{
    static const Parameter TABLE[] = {
        {"count", PARAMETER_INTEGER, "1", "independent samples of each target", 1, 1e6},
        {0},
    };
    return TABLE;
}

const Parameter *slurm_parameters(void)
{
    static const Parameter TABLE[] = {
        {"partition", PARAMETER_TEXT, "", "sbatch's --partition"},
        {"time", PARAMETER_TEXT, "",
         "sbatch's --time for each task; by default the worst case, with a margin"},
        {"account", PARAMETER_TEXT, "", "sbatch's --account"},
        {"tasks", PARAMETER_INTEGER, "auto", "tasks in the array; auto: one for every 10 minutes, up to 1000",
         1, 1e6},
        {"options", PARAMETER_TEXT, "", "more options for sbatch, such as --constraint=zen4 --mem=2G"},
        {0},
    };
    return TABLE;
}

bool rule_max_states(const char *rule, uint32_t m, uint32_t *bound, GError **error)
{
    int64_t number = 0;
    if (g_str_equal(rule, "2m-1"))
        number = m ? 2 * (int64_t)m - 1 : 0;
    else if (g_str_equal(rule, "m"))
        number = m;
    else if (!g_str_equal(rule, "none") && !number_parse_integer(rule, 1, INT32_MAX, &number, NULL))
        return fail(error, "max_states: expected 2m-1, m, none or a number from 1, not '%s'", rule);
    *bound = number;
    return true;
}

bool sequences_respell(Settings *samples, GError **error)
{
    if (settings_is_auto(samples, "sequences"))
        return true;
    const char *text = settings_text(samples, "sequences");
    bool is_relative = g_str_has_suffix(text, "m");
    g_autofree char *digits = g_strndup(text, strlen(text) - is_relative), *spelled = NULL;
    int64_t count;
    double factor = 1;
    if (!is_relative && number_parse_integer(text, 1, SAMPLE_MAX_STEPS, &count, error)) {
        spelled = g_strdup_printf("%u", (uint32_t)count);
    } else if (is_relative &&
               (!*digits || number_parse_real(digits, 0.001, SAMPLE_MAX_STEPS, &factor, error))) {
        g_autofree char *number = number_format_real(factor);
        spelled = g_strconcat(number, "m", NULL);
    } else {
        g_prefix_error(error, "sequences: ");
    }
    return spelled && settings_set(samples, "sequences", spelled, error);
}

bool sequences_are_relative(const Settings *samples)
{
    return g_str_has_suffix(settings_text(samples, "sequences"), "m");
}

uint32_t sequences_for(const Settings *samples, uint32_t m)
{
    double number = g_ascii_strtod(settings_text(samples, "sequences"), NULL);
    return (uint32_t)(sequences_are_relative(samples) ? CLAMP(number * m + 0.5, 1, INT32_MAX) : number);
}

bool sample_is_split(const Settings *samples)
{
    return !settings_is_auto(samples, "holdout") || !settings_is_auto(samples, "folds");
}

bool parameters_have(const Parameter *table, const char *name)
{
    while (table && table->name && !g_str_equal(table->name, name))
        table++;
    return table && table->name;
}
