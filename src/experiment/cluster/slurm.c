#include "experiment/cluster/slurm.h"

#include "base/error.h"
#include "store/merge.h"
#include "store/plans.h"

#include <glib/gstdio.h>
#include <math.h>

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

/* Returns the program's output. */
static char *call(char **arguments, GError **error)
{
    g_autofree char *output = NULL, *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint, &status,
                      &cause))
        fail(error, "--slurm needs Slurm's %s: %s", arguments[0], cause->message);
    else if (!g_spawn_check_exit_status(status, NULL))
        fail(error, "%s failed: %s", arguments[0], g_strstrip(complaint));
    else
        return g_strstrip(g_steal_pointer(&output));
    return NULL;
}

static bool check_queue_is_empty(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "jobs", NULL), *jobs = NULL;
    if (!g_file_get_contents(path, &jobs, NULL, NULL))
        return true;
    g_autoptr(GError) cause = NULL;
    g_autofree char *waiting =
        call((char **)(const char *[]){"squeue", "--noheader", "--format=%F", "--jobs", jobs, NULL}, &cause);
    /* squeue fails on a job that it has forgotten. After any other failure, tasks may still be writing. */
    if (cause && !strstr(cause->message, "Invalid job id"))
        return fail(error, "cannot tell whether the last submission has ended (if it has, delete %s): %s",
                    path, cause->message);
    return !waiting || !*waiting ||
           fail(error,
                "the last submission is still queued or running: wait for it, or end it with `scancel %s`",
                jobs);
}

bool slurm_collect(Store *store, GError **error)
{
    g_autofree char *folder = folder_of(store_path(store));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!check_queue_is_empty(folder, error))
        return false;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_pattern_match_simple("task-*.db", name))
            continue;
        if (!store_merge(store, path, &(uint64_t){0}, error))
            return false;
        g_unlink(path);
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

static GPtrArray *sbatch_arguments(const Plan *plan, const char *folder, const char *log)
{
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) literal = g_string_new(folder);
    g_string_replace(literal, "%", "%%", 0);
    for (const char *const *word =
             (const char *[]){"sbatch", "--parsable", "--requeue", "--open-mode=append", NULL};
         *word; word++)
        g_ptr_array_add(arguments, g_strdup(*word));
    g_ptr_array_add(arguments, g_strconcat("--job-name=", plan->name, NULL));
    g_ptr_array_add(arguments, g_strconcat("--output=", literal->str, "/", log, NULL));
    for (const char *const *key = (const char *[]){"partition", "account", "time", NULL}; *key; key++)
        if (*settings_text(plan->slurm, *key))
            g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", *key, settings_text(plan->slurm, *key)));
    return arguments;
}

/* Returns the job's id. */
static char *sbatch(const Plan *plan, GPtrArray *arguments, const char *folder, const char *script,
                    GError **error)
{
    const char *text = settings_text(plan->slurm, "options");
    g_auto(GStrv) options = NULL;
    if (*text && !g_shell_parse_argv(text, NULL, &options, error)) {
        g_prefix_error(error, "slurm.options: ");
        return NULL;
    }
    for (char **option = options; option && *option; option++)
        g_ptr_array_add(arguments, g_strdup(*option));
    g_ptr_array_add(arguments, g_build_filename(folder, script, NULL));
    g_ptr_array_add(arguments, NULL);
    char *answer = call((char **)arguments->pdata, error);
    if (answer)
        answer[strcspn(answer, ";")] = '\0';
    return answer;
}

bool slurm_submit(const Plan *plan, const Survey *survey, const char *database, uint32_t jobs,
                  const char *const *options, Submission *submission, GError **error)
{
    *submission = (Submission){.folder = folder_of(database), .tasks = slurm_tasks(plan, survey)};
    const char *folder = submission->folder;
    if (!prepare_folder(plan, submission, database, jobs, options, error))
        return false;
    g_autoptr(GPtrArray) array = sbatch_arguments(plan, folder, "task-%a.log");
    g_ptr_array_add(array, g_strdup_printf("--array=1-%u", submission->tasks));
    g_ptr_array_add(array, g_strdup_printf("--cpus-per-task=%u", jobs));
    if (!*settings_text(plan->slurm, "time") && plan->seconds > 0)
        g_ptr_array_add(array,
                        g_strdup_printf("--time=%.0f", worst_minutes(plan, survey, submission->tasks, jobs)));
    if (!(submission->array_job = sbatch(plan, array, folder, "task.sh", error)) ||
        !write_into(folder, "jobs", submission->array_job, -1, 0666, error))
        return false;
    g_autoptr(GPtrArray) merge = sbatch_arguments(plan, folder, "report.log");
    g_ptr_array_add(merge, g_strconcat("--dependency=afterany:", submission->array_job, NULL));
    if (!(submission->merge_job = sbatch(plan, merge, folder, "merge.sh", error))) {
        g_prefix_error(error,
                       "the tasks are queued as job %s, but not the merge, which the next --slurm will do: ",
                       submission->array_job);
        return false;
    }
    g_autofree char *both = g_strjoin(",", submission->array_job, submission->merge_job, NULL);
    return write_into(folder, "jobs", both, -1, 0666, error);
}
