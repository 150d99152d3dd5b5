#include "base/error.h"
#include "base/number.h"
#include "base/scratch.h"
#include "formats/document.h"
#include "learn/command/answers.h"
#include "learn/command/parameters.h"
#include "learn/command/program.h"
#include "learn/command/symbols.h"
#include "learn/command/template.h"
#include "learn/method.h"

#include <errno.h>
#include <sys/wait.h>

static const char PROGRESS_FILE[] = "progress.txt";

static const char *sample_format_name(size_t position)
{
    static const char *const NAMES[] = {"abbadingo", "traces", "stamina", "csv", NULL};
    return NAMES[position];
}

static const Parameter PARAMETERS[] = {
    {"run", PARAMETER_TEXT, "",
     "the command line, with {sample}, {answer}, {kind}, {max_states}, {seed}, {seconds}, {evaluations}, "
     "{progress} and {here}"},
    {COMMAND_PARAMETERS, PARAMETER_TEXT, "",
     "values for placeholders of your own; in an experiment, a map whose lists are axes"},
    {"format", PARAMETER_CHOICE, "abbadingo", "of the sample; without {sample} it comes on standard input",
     .choice = sample_format_name},
    {"plain_symbols", PARAMETER_BOOLEAN, "true",
     "whether symbols with more than letters, digits and '_' are handed over as numbers"},
    {"answer", PARAMETER_TEXT, "auto",
     "the file in which the machine appears; auto: {answer} if the command has it, else standard output"},
    {"memory", PARAMETER_INTEGER, "4096", "megabytes that the program and its children may hold", 1, 1e8},
    {0},
};

/* The names are relative to the scratch folder. */
typedef struct {
    char **arguments;
    char *sample;
    const char *answer;
    bool reads_standard_input, writes_standard_output, writes_progress;
} Call;

static void call_clear(Call *call)
{
    g_strfreev(call->arguments);
    g_free(call->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

static bool add_parameters(GArray *placeholders, char **pairs, const char *template, GError **error)
{
    for (; *pairs; pairs += 2) {
        g_autofree char *braced = g_strdup_printf("{%s}", pairs[0]);
        for (guint p = 0; p < placeholders->len; p++)
            if (g_str_equal(g_array_index(placeholders, Placeholder, p).name, pairs[0]))
                return fail(error, "parameters: %s already has a value", braced);
        if (!strstr(template, braced))
            return fail(error, "parameters: 'run' has no %s, so its value would change nothing", braced);
        g_array_append_vals(placeholders, &(Placeholder){pairs[0], pairs[1], true}, 1);
    }
    return true;
}

static bool prepare_call(const Task *task, const SearchLimits *limits, Call *call, GPtrArray *files,
                         GError **error)
{
    const char *template = settings_text(task->settings, "run");
    if (!*template)
        return fail(error, "method 'command' needs 'run', such as \"learner {sample} -o {answer}\"");
    bool unnamed = settings_is_auto(task->settings, "answer");
    call->sample = g_strconcat("sample.", settings_text(task->settings, "format"), NULL);
    call->answer = unnamed ? "answer.dot" : settings_text(task->settings, "answer");
    call->reads_standard_input = !strstr(template, "{sample}");
    call->writes_standard_output = unnamed && !strstr(template, "{answer}");
    call->writes_progress = strstr(template, "{progress}");
    /* A file outside the scratch folder could be another run's. */
    g_autofree char *plain = g_canonicalize_filename(call->answer, "/scratch folder");
    if (g_path_is_absolute(call->answer) || !g_str_has_prefix(plain, "/scratch folder/"))
        return fail(error, "answer: '%s' is not inside the scratch folder", call->answer);

    g_autofree char *here = g_canonicalize_filename(task->folder ? task->folder : ".", NULL);
    g_autofree char *max_states = g_strdup_printf("%u", task->max_states);
    g_autofree char *seed = g_strdup_printf("%u", (uint32_t)(task->seed % INT32_MAX));
    g_autofree char *limit = number_format_real(limits->seconds);
    g_autofree char *evaluations = g_strdup_printf("%" G_GUINT64_FORMAT, limits->evaluations);
    const Placeholder given[] = {
        {"sample", call->sample},
        {"answer", call->answer},
        {"kind", task->sample ? kind_name(task->sample->kind) : ""},
        {"max_states", max_states},
        {"seed", seed},
        {"seconds", limit},
        {"evaluations", evaluations},
        {"progress", PROGRESS_FILE},
        {"here", here},
    };
    g_autoptr(GArray) placeholders = g_array_new(true, false, sizeof(Placeholder));
    g_array_append_vals(placeholders, given, G_N_ELEMENTS(given));
    g_auto(GStrv) pairs = command_parameters_split(settings_text(task->settings, COMMAND_PARAMETERS), error);
    if (!pairs || !add_parameters(placeholders, pairs, template, error))
        return false;
    call->arguments = template_expand(template, (Placeholder *)placeholders->data, here,
                                      unnamed ? NULL : call->answer, files, error);
    return call->arguments != NULL;
}

/* The order in which the parameters were written is no part of a run's identity. */
static bool resolve(Settings *settings, GError **error)
{
    g_auto(GStrv) pairs = command_parameters_split(settings_text(settings, COMMAND_PARAMETERS), error);
    g_autoptr(GString) sorted = g_string_new(NULL);
    for (char **pair = pairs; pair && *pair; pair += 2)
        command_parameters_add(sorted, pair[0], pair[1]);
    return pairs && settings_set(settings, COMMAND_PARAMETERS, sorted->str, error);
}

static bool add_outside_files(const Settings *settings, const char *folder, GPtrArray *paths, GError **error)
{
    g_auto(Call) call = {0};
    return prepare_call(&(Task){.settings = settings, .folder = folder}, &(SearchLimits){0}, &call, paths,
                        error);
}

G_GNUC_PRINTF(4, 5)
static bool blame(GError **error, MethodError code, const KeeperReport *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *tail = g_strstrip(g_utf8_make_valid(result->tail, -1));
    g_set_error(error, METHOD_ERROR, code, "%s%s%s", cause, *tail ? "; its output ended:\n" : "", tail);
    return false;
}

static bool check_ending(const Program *program, const KeeperReport *result, GError **error)
{
    int status = result->wait_status;
    if (result->ending == CHILD_TIMED_OUT)
        return blame(error, METHOD_ERROR_TIMEOUT, result, "the program was killed after %g s",
                     program->seconds);
    if (result->ending == CHILD_OUT_OF_MEMORY)
        return blame(error, METHOD_ERROR_MEMORY, result, "the program passed its limit of %u MB",
                     (uint32_t)(program->memory_bytes >> 20));
    if (WIFSIGNALED(status))
        return blame(error, METHOD_ERROR_CRASHED, result, "the program died of signal %d (%s)",
                     WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || blame(error, METHOD_ERROR_CRASHED, result,
                                             "the program exited with status %d", WEXITSTATUS(status));
}

/* A program that has handed in answers as it went may be stopped, and needs no final one. */
static bool conclude(const Call *call, const Program *program, const KeeperReport *result, Answers *answers,
                     GError **error)
{
    const SearchResult *best = search_result(answers->search);
    bool goes_on = answers_follow(answers);
    if (answers->fault)
        return blame(error, METHOD_ERROR_UNREADABLE, result, "%s", answers->fault->message);
    if (!goes_on || result->ending == CHILD_DISMISSED || (result->ending == CHILD_TIMED_OUT && best->answer))
        return true;
    if (!check_ending(program, result, error))
        return false;
    g_autoptr(GError) problem = NULL;
    const char *name = call->writes_standard_output ? "standard output" : call->answer;
    if (!answers_offer(answers, call->answer, name, &problem) && !best->answer)
        return blame(error, METHOD_ERROR_UNREADABLE, result, "%s", problem->message);
    return best->errors <= search_limits(answers->search)->tolerated_errors ||
           blame(error, METHOD_ERROR_WRONG, result,
                 "the program's machine gets %" G_GUINT64_FORMAT " outputs wrong", best->errors);
}

static bool follow(void *answers)
{
    return answers_follow(answers);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    const SearchLimits *limits = search_limits(search);
    g_auto(Call) call = {0};
    if (!prepare_call(task, limits, &call, NULL, error))
        return false;
    g_auto(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return false;
    g_autofree char *sample = g_build_filename(scratch, call.sample, NULL);
    Alphabet *(*show)(const Alphabet *) =
        settings_boolean(task->settings, "plain_symbols") ? symbols_plain : alphabet_ref;
    g_autoptr(Alphabet) inputs = show(task->sample->inputs), outputs = show(task->sample->outputs);
    Sample shown = *task->sample;
    shown.inputs = inputs;
    shown.outputs = outputs;
    g_autoptr(GString) text =
        document_render(&(Document){.sample = &shown}, settings_text(task->settings, "format"), error);
    if (!text || !g_file_set_contents_full(sample, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                           0600, error))
        return false;
    g_autofree char *progress = g_build_filename(scratch, PROGRESS_FILE, NULL);
    g_auto(Answers) answers = {search, task->sample, &shown, scratch};
    if (call.writes_progress && !(answers.progress = fopen(progress, "w+e")))
        return fail_at(error, progress, 0, "%s", g_strerror(errno));
    Program program = {.arguments = call.arguments,
                       .folder = scratch,
                       .input = call.reads_standard_input ? call.sample : NULL,
                       .output = call.writes_standard_output ? call.answer : NULL,
                       .seconds = limits->seconds,
                       .memory_bytes = (uint64_t)settings_integer(task->settings, "memory") << 20,
                       .signal = limits->signal,
                       .goes_on = follow,
                       .context = &answers};
    KeeperReport result;
    double before = search_seconds(search);
    if (!program_run(&program, &result, error))
        return false;
    search_excuse(search, search_seconds(search) - before - result.seconds);
    if (*result.tail)
        search_keep_output(search, g_strchomp(g_utf8_make_valid(result.tail, -1)));
    return conclude(&call, &program, &result, &answers, error);
}

/* Its sample is written, and its answer read, in formats that only a registry leads to. */
static void add_sources(G_GNUC_UNUSED const Settings *settings, GPtrArray *sources)
{
    g_ptr_array_add(sources, (char *)"formats/");
}

const Method command_method = {
    .name = "command",
    .summary = "an outside program, run without a shell in a scratch folder",
    .parameters = PARAMETERS,
    .runs_outside = true,
    .resolve = resolve,
    .add_outside_files = add_outside_files,
    .learn = learn,
    .source = __FILE__,
    .add_sources = add_sources,
};
