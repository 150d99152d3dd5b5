#include "base/error.h"
#include "base/number.h"
#include "base/scratch.h"
#include "formats/document.h"
#include "learn/command/program.h"
#include "learn/command/symbols.h"
#include "learn/command/template.h"
#include "learn/method.h"

#include <sys/wait.h>

static const char *sample_format_name(size_t position)
{
    static const char *const NAMES[] = {"abbadingo", "traces", "stamina", "csv", NULL};
    return NAMES[position];
}

static const Parameter PARAMETERS[] = {
    {"run", PARAMETER_TEXT, "",
     "the command line, with {sample}, {answer}, {kind}, {max_states}, {seed}, {seconds} and {here}"},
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
    bool reads_standard_input, writes_standard_output;
} Call;

static void call_clear(Call *call)
{
    g_strfreev(call->arguments);
    g_free(call->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

static bool prepare_call(const Task *task, double seconds, Call *call, GPtrArray *files, GError **error)
{
    const char *template = settings_text(task->settings, "run");
    if (!*template)
        return fail(error, "method 'command' needs 'run', such as \"learner {sample} -o {answer}\"");
    bool unnamed = settings_is_auto(task->settings, "answer");
    call->sample = g_strconcat("sample.", settings_text(task->settings, "format"), NULL);
    call->answer = unnamed ? "answer.dot" : settings_text(task->settings, "answer");
    call->reads_standard_input = !strstr(template, "{sample}");
    call->writes_standard_output = unnamed && !strstr(template, "{answer}");
    /* A file outside the scratch folder could be another run's. */
    g_autofree char *plain = g_canonicalize_filename(call->answer, "/scratch folder");
    if (g_path_is_absolute(call->answer) || !g_str_has_prefix(plain, "/scratch folder/"))
        return fail(error, "answer: '%s' is not inside the scratch folder", call->answer);

    g_autofree char *here = g_canonicalize_filename(task->folder ? task->folder : ".", NULL);
    g_autofree char *max_states = g_strdup_printf("%u", task->max_states);
    g_autofree char *seed = g_strdup_printf("%u", (uint32_t)(task->seed % INT32_MAX));
    g_autofree char *limit = number_format_real(seconds);
    const Placeholder placeholders[] = {
        {"sample", call->sample},
        {"answer", call->answer},
        {"kind", task->sample ? kind_name(task->sample->kind) : ""},
        {"max_states", max_states},
        {"seed", seed},
        {"seconds", limit},
        {"here", here},
        {0},
    };
    call->arguments =
        template_expand(template, placeholders, here, unnamed ? NULL : call->answer, files, error);
    return call->arguments != NULL;
}

static bool add_outside_files(const Settings *settings, const char *folder, GPtrArray *paths, GError **error)
{
    g_auto(Call) call = {0};
    return prepare_call(&(Task){.settings = settings, .folder = folder}, 0, &call, paths, error);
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

static bool offer_answer(const Task *task, const Sample *shown, Search *search, const char *path,
                         const char *name, const KeeperReport *result, GError **error)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (!file || !g_mapped_file_get_length(file))
        return blame(error, METHOD_ERROR_UNREADABLE, result, "the program left nothing in %s", name);
    g_autoptr(GError) problem = NULL;
    ReadOptions options = {.kind = kind_name(task->sample->kind)};
    g_autoptr(Document) answer = document_parse(name, g_mapped_file_get_contents(file),
                                                g_mapped_file_get_length(file), &options, &problem);
    if (!answer || !answer->machine)
        return blame(error, METHOD_ERROR_UNREADABLE, result, "the program's answer is no machine: %s",
                     problem ? problem->message : name);
    search_spend(search, 1);
    g_autoptr(Machine) restored = symbols_restore(answer->machine, shown, task->sample);
    search_offer(search, restored, task->sample);
    uint64_t errors = search_result(search)->errors;
    return errors <= search_limits(search)->tolerated_errors ||
           blame(error, METHOD_ERROR_WRONG, result,
                 "the program's machine gets %" G_GUINT64_FORMAT " outputs wrong", errors);
}

static bool learn(const Task *task, Search *search, GError **error)
{
    const SearchLimits *limits = search_limits(search);
    g_auto(Call) call = {0};
    if (!prepare_call(task, limits->seconds, &call, NULL, error))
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
    Program program = {.arguments = call.arguments,
                       .folder = scratch,
                       .input = call.reads_standard_input ? call.sample : NULL,
                       .output = call.writes_standard_output ? call.answer : NULL,
                       .seconds = limits->seconds,
                       .memory_bytes = (uint64_t)settings_integer(task->settings, "memory") << 20,
                       .signal = limits->signal};
    KeeperReport result;
    double before = search_seconds(search);
    if (!program_run(&program, &result, error))
        return false;
    search_excuse(search, search_seconds(search) - before - result.seconds);
    if (result.ending == CHILD_DISMISSED)
        return true;
    g_autofree char *answer = g_build_filename(scratch, call.answer, NULL);
    const char *name = call.writes_standard_output ? "standard output" : call.answer;
    return check_ending(&program, &result, error) &&
           offer_answer(task, &shown, search, answer, name, &result, error);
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
    .add_outside_files = add_outside_files,
    .learn = learn,
    .source = __FILE__,
    .add_sources = add_sources,
};
