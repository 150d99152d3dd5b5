#include "experiment/cluster/slurm.h"

#include "base/error.h"
#include "store/merge.h"
#include "store/plans.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

void submission_clear(Submission *submission)
{
    g_free(submission->array_job);
    g_free(submission->merge_job);
    g_free(submission->folder);
}

static char *folder_of(const char *database)
{
    g_autofree char *path = g_canonicalize_filename(database, NULL);
    return g_strconcat(path, ".slurm", NULL);
}

/* Without the variables by which a user's shell would filter the queue, or make an array of the merging job.
 */
static GStrv plain_environment(void)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "SQUEUE_") || g_str_equal(*name, "SBATCH_ARRAY_INX"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

/* Returns the program's output. */
static char *call(char **arguments, GStrv environment, GError **error)
{
    g_autofree char *output = NULL, *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status;
    if (!g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint,
                      &status, &cause))
        fail(error, "--slurm needs Slurm's %s: %s", arguments[0], cause->message);
    else if (!g_spawn_check_exit_status(status, NULL))
        fail(error, "%s failed: %s", arguments[0], g_strstrip(complaint));
    else
        return g_strstrip(g_steal_pointer(&output));
    return NULL;
}

/* The file `jobs` holds "JOB,JOB", with ";CLUSTER" if sbatch named one. */
static bool check_queue_is_empty(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "jobs", NULL), *jobs = NULL;
    if (!g_file_get_contents(path, &jobs, NULL, NULL))
        return true;
    char *cluster = strchr(g_strstrip(jobs), ';');
    if (cluster)
        *cluster++ = '\0';
    g_autofree char *where = cluster ? g_strconcat("--clusters=", cluster, NULL) : NULL;
    g_auto(GStrv) environment = g_environ_unsetenv(plain_environment(), "SLURM_CLUSTERS");
    g_autoptr(GError) cause = NULL;
    g_autofree char *waiting = call((char **)(const char *[]){"squeue", "--noheader", "--all", "--format=%F",
                                                              "--jobs", jobs, where, NULL},
                                    environment, &cause);
    /* squeue fails on a job that it has forgotten. After any other failure, tasks may still be writing. */
    if (cause && !strstr(cause->message, "Invalid job id"))
        return fail(error, "cannot tell whether the last submission has ended (if it has, delete %s): %s",
                    path, cause->message);
    return !waiting ||
           !g_regex_match_simple("^(?!CLUSTER: ).", waiting, G_REGEX_RAW | G_REGEX_MULTILINE, 0) ||
           fail(
               error,
               "the last submission is still queued or running: wait for it, or end it with `scancel %s%s%s`",
               where ? where : "", where ? " " : "", jobs);
}

/* The writer's lock is held from before the merge until the file is gone, whatever squeue said. */
static bool collect_task(Store *store, const char *path, GError **error)
{
    int lock = store_lock(path, error);
    if (lock < 0) {
        g_prefix_error(error, "a task of the last submission may still be running: ");
        return false;
    }
    bool merged = store_check(path, error) && store_merge(store, path, &(uint64_t){0}, error);
    for (const char *const *ending = (const char *[]){"-wal", "-shm", "", NULL}; merged && *ending;
         ending++) {
        g_autofree char *file = g_strconcat(path, *ending, NULL);
        g_unlink(file);
    }
    close(lock);
    return merged;
}

bool slurm_collect(Store *store, GError **error)
{
    g_autofree char *folder = folder_of(store_path(store));
    if (!check_queue_is_empty(folder, error))
        return false;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_pattern_match_simple("task-*.db", name) && !collect_task(store, path, error))
            return false;
    }
    return true;
}

uint32_t slurm_tasks(const Plan *plan, const Survey *survey)
{
    /* By default, Slurm's highest index is 1000. */
    enum { MOST_TASKS = 1000, TASK_SECONDS = 600, TASKS_OF_UNKNOWN_COST = 16 };
    double tasks =
        plan->seconds > 0 ? ceil(survey->to_run * plan->seconds / TASK_SECONDS) : TASKS_OF_UNKNOWN_COST;
    tasks = settings_is_auto(plan->slurm, "tasks") ? MIN(tasks, MOST_TASKS)
                                                   : settings_integer(plan->slurm, "tasks");
    return MIN(tasks, survey->instances_to_run);
}

/* Minutes for a task that was dealt more instances than most, and whose runs all use up their budget. */
static double worst_minutes(const Plan *plan, const Survey *survey, uint32_t tasks, uint32_t jobs)
{
    enum { SPARE_MINUTES = 5 };
    double instances = (double)survey->instances_to_run / tasks;
    double runs = (instances + 3 * sqrt(instances)) * survey->to_run / survey->instances_to_run;
    return ceil(1.2 * ceil(runs / jobs) * plan->seconds / 60) + SPARE_MINUTES;
}

static void append_words(GString *script, const char *const *words)
{
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(script, " %s", quoted);
    }
}

static GString *new_script(const char *folder, const char *database)
{
    g_autofree char *absolute = g_canonicalize_filename(database, NULL);
    g_autofree char *quoted_folder = g_shell_quote(folder), *quoted_database = g_shell_quote(absolute);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "#!/bin/sh\nset -e\nfolder=%s\ndatabase=%s\n", quoted_folder, quoted_database);
    return script;
}

static bool write_into(const char *folder, const char *name, const char *bytes, gssize length, int mode,
                       GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_CONSISTENT, mode, error);
}

static bool prepare_folder(const Plan *plan, const Submission *submission, const char *database,
                           uint32_t jobs, const char *const *options, GError **error)
{
    const char *folder = submission->folder;
    g_autofree char *plan_path = g_build_filename(folder, "plan", NULL);
    g_unlink(plan_path);
    g_autoptr(Store) frozen = store_open(plan_path, STORE_WRITE, error);
    if (!frozen || !store_put_plan(frozen, plan, error) || !store_copy_run_rows(frozen, database, error))
        return false;
    g_autoptr(GString) task = new_script(folder, database), merge = new_script(folder, database);
    g_string_append_printf(task,
                           "exec \"$folder/bench\" run \"$folder/plan\" --jobs %u --shard "
                           "\"$SLURM_ARRAY_TASK_ID/%u\" \\\n  --db \"$folder/task-$SLURM_ARRAY_TASK_ID.db\" "
                           "--reuse \"$folder/plan\" --submitted %" G_GINT64_FORMAT,
                           jobs, submission->tasks, g_get_real_time());
    append_words(task, options);
    g_string_append_c(task, '\n');
    g_string_append(merge, "\"$folder/bench\" merge \"$folder\"/task-*.db -o \"$database\"\n"
                           "\"$folder/bench\" report \"$database\"\n"
                           "exec \"$folder/bench\" plot \"$database\"\n");
    g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", FALSE, error);
    return program &&
           write_into(folder, "bench", g_mapped_file_get_contents(program), g_mapped_file_get_length(program),
                      0777, error) &&
           write_into(folder, "task.sh", task->str, task->len, 0777, error) &&
           write_into(folder, "merge.sh", merge->str, merge->len, 0777, error);
}

static GStrv user_options(const Plan *plan, GError **error)
{
    const char *text = settings_text(plan->slurm, "options");
    g_auto(GStrv) options = *text ? NULL : g_new0(char *, 1);
    bool good = options || g_shell_parse_argv(text, NULL, &options, error);
    /* sbatch takes any unambiguous start of a name. The option would make an array of the merging job too. */
    for (char **option = options; good && *option; option++)
        if (g_str_has_prefix(*option, "-a") || g_str_has_prefix(*option, "--ar"))
            good = fail(error, "'%s' would replace bench's own --array; set its size with 'tasks'", *option);
    if (!good)
        g_prefix_error(error, "slurm.options: ");
    return good ? g_steal_pointer(&options) : NULL;
}

/* What one job adds to the options that both share. The lists end at their first NULL. */
typedef struct {
    const char *script, *log;
    const char *defaults[3], *essentials[3];
} JobOrder;

static void add_words(GStrvBuilder *builder, const char *const *words)
{
    for (; *words; words++)
        g_strv_builder_add(builder, *words);
}

/* Of two equal options the later wins, so the user's follow our defaults, and what we depend on follows
 * theirs. Returns "JOB" or "JOB;CLUSTER". */
static char *sbatch(const Plan *plan, const char *folder, char **options, JobOrder order, GError **error)
{
    g_autoptr(GString) literal = g_string_new(folder);
    g_string_replace(literal, "%", "%%", 0);
    g_autofree char *name = g_strconcat("--job-name=", plan->name, NULL);
    g_autofree char *log = g_strconcat("--output=", literal->str, "/", order.log, NULL);
    g_autofree char *script = g_build_filename(folder, order.script, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_words(builder,
              (const char *[]){"sbatch", "--parsable", "--requeue", "--open-mode=append", name, log, NULL});
    add_words(builder, order.defaults);
    for (const char *const *key = (const char *[]){"partition", "account", "time", NULL}; *key; key++) {
        g_autofree char *option = g_strdup_printf("--%s=%s", *key, settings_text(plan->slurm, *key));
        if (*settings_text(plan->slurm, *key))
            g_strv_builder_add(builder, option);
    }
    add_words(builder, (const char *const *)options);
    add_words(builder, order.essentials);
    g_strv_builder_add(builder, script);
    g_auto(GStrv) arguments = g_strv_builder_end(builder), environment = plain_environment();
    g_autofree char *answer = call(arguments, environment, error);
    /* A site's wrapper may print lines of its own first. */
    const char *last = answer && strrchr(answer, '\n') ? strrchr(answer, '\n') + 1 : answer;
    if (last && !g_ascii_isdigit(*last))
        return fail(error, "sbatch gave no job's number, but '%s'", answer), NULL;
    return g_strdup(last);
}

bool slurm_submit(const Plan *plan, const Survey *survey, const char *database, uint32_t jobs,
                  const char *const *options, Submission *submission, GError **error)
{
    *submission = (Submission){.folder = folder_of(database), .tasks = slurm_tasks(plan, survey)};
    const char *folder = submission->folder;
    g_auto(GStrv) users = user_options(plan, error);
    if (!users || !prepare_folder(plan, submission, database, jobs, options, error))
        return false;
    g_autofree char *array = g_strdup_printf("--array=1-%u", submission->tasks);
    g_autofree char *cores = g_strdup_printf("--cpus-per-task=%u", jobs);
    g_autofree char *time =
        plan->seconds > 0 && !*settings_text(plan->slurm, "time")
            ? g_strdup_printf("--time=%.0f", worst_minutes(plan, survey, submission->tasks, jobs))
            : NULL;
    g_autofree char *tasks =
        sbatch(plan, folder, users, (JobOrder){"task.sh", "task-%a.log", {cores, time}, {array}}, error);
    if (!tasks || !write_into(folder, "jobs", tasks, -1, 0666, error))
        return false;
    const char *cluster = tasks + strcspn(tasks, ";");
    submission->array_job = g_strndup(tasks, cluster - tasks);
    g_autofree char *dependency = g_strconcat("--dependency=afterany:", submission->array_job, NULL);
    g_autofree char *where = *cluster ? g_strconcat("--clusters=", cluster + 1, NULL) : NULL;
    if (!(submission->merge_job =
              sbatch(plan, folder, users, (JobOrder){"merge.sh", "report.log", {NULL}, {dependency, where}},
                     error))) {
        g_prefix_error(error,
                       "the tasks are queued as job %s, but not the merge, which the next --slurm will do: ",
                       submission->array_job);
        return false;
    }
    g_strdelimit(submission->merge_job, ";", '\0');
    g_autofree char *both = g_strconcat(submission->array_job, ",", submission->merge_job, cluster, NULL);
    return write_into(folder, "jobs", both, -1, 0666, error);
}
