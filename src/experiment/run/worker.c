#include "experiment/run/worker.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/keeper.h"
#include "experiment/run/harness.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Shared memory, which tells the parent what a process was doing when it died. */
typedef struct {
    _Atomic pid_t process;
    _Atomic uint64_t started; /* jobs */
    atomic_bool prepared;
    Vitals vitals;
    InstanceFacts facts;
    double started_at;
} Board;

enum { REPLY_TEXTS = 3 };

/* What the process sends for each job. The progress and the record's texts follow, these with their NUL,
 * and all padded so that the next reply is aligned. */
typedef struct {
    RunRecord record;
    size_t text_bytes[REPLY_TEXTS], total_bytes;
    bool undrawable;
} Reply;

static const char **text_of(RunRecord *record, size_t position)
{
    return (const char **[REPLY_TEXTS]){&record->machine, &record->message, &record->output}[position];
}

struct Worker {
    const Plan *plan;
    WorkerLimits limits;
    Board *board;
    Keeper *keeper; /* NULL without a process */
    GArray *jobs;
    guint sent;
    uint64_t received; /* from this process */
    GByteArray *inbox;
    /* The watchdog's view of the job numbered `watched`. */
    uint64_t watched, evaluations;
    double cpu_at_start, slept;
    double spent, spent_at_headway; /* seconds, without those when it was stopped or waited for a core */
    RunStatus verdict;              /* RUN_OK until it kills */
};

static bool send_all(int socket, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += MAX(sent, 0);
    }
    return true;
}

static bool send_reply(int socket, const RunRecord *record, bool undrawable, GByteArray *buffer)
{
    Reply reply = {*record, .undrawable = undrawable};
    g_byte_array_set_size(buffer, sizeof reply);
    if (record->progress_points)
        g_byte_array_append(buffer, (const guint8 *)record->progress,
                            record->progress_points * sizeof(Progress));
    for (size_t t = 0; t < REPLY_TEXTS; t++) {
        const char *text = *text_of(&reply.record, t);
        if (text)
            g_byte_array_append(buffer, (const guint8 *)text, reply.text_bytes[t] = strlen(text) + 1);
    }
    reply.total_bytes = buffer->len + -(size_t)buffer->len % _Alignof(Reply);
    g_byte_array_set_size(buffer, reply.total_bytes);
    memcpy(buffer->data, &reply, sizeof reply);
    return send_all(socket, buffer->data, buffer->len);
}

/* What `ulimit -t` allows each process. */
static double cpu_seconds_allowed(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_CPU, &limit) || limit.rlim_cur == RLIM_INFINITY ? INFINITY
                                                                            : (double)limit.rlim_cur;
}

static void do_nothing(G_GNUC_UNUSED int number)
{
}

/* A handler, unlike SIG_IGN, is not passed on to the programs that a method starts. SIGCONT stays pending,
 * which tells the harness of a suspension. */
static void leave_signals_to_parent(void)
{
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    sigaddset(&action.sa_mask, SIGCONT);
    sigprocmask(SIG_BLOCK, &action.sa_mask, NULL);
}

/* glibc hands memory back above twice the largest block yet freed, and each small target would fault it in
 * anew. */
static void keep_freed_memory(void)
{
    enum { BYTES = 2 << 20 };
    g_free(g_malloc(BYTES));
}

/* The process itself. It never touches the SQLite connection that it was forked with. Under a limit on
 * processor time it retires early, so that each run has nearly all of the limit. */
static void serve(int socket, const void *context)
{
    const Worker *worker = context;
    Board *board = worker->board;
    double retirement = cpu_seconds_allowed() / 10;
    leave_signals_to_parent();
    keep_freed_memory();
    board->process = getpid();
    Harness *harness = harness_new(worker->plan);
    GByteArray *buffer = g_byte_array_new();
    FILE *jobs = fdopen(socket, "rb");
    bool open = jobs;
    for (Job job; open && fread(&job, sizeof job, 1, jobs) == 1;) {
        board->prepared = false;
        board->started_at = clock_wall_seconds();
        board->started++;
        g_autoptr(GError) error = NULL;
        const InstanceFacts *facts = harness_prepare(harness, &job, &error);
        if (facts) {
            board->facts = *facts;
            board->prepared = true;
        }
        open = send_reply(socket,
                          facts ? harness_run(harness, &job, NULL, &board->vitals)
                                : &(RunRecord){.message = error->message},
                          !facts, buffer) &&
               (isinf(retirement) || clock_cpu_seconds() < retirement);
    }
    _exit(0);
}

Worker *worker_new(const Plan *plan, const WorkerLimits *limits)
{
    Worker *worker = g_new0(Worker, 1);
    *worker =
        (Worker){plan, *limits, .jobs = g_array_new(FALSE, FALSE, sizeof(Job)), .inbox = g_byte_array_new()};
    return worker;
}

static bool start_process(Worker *worker, GError **error)
{
    worker->board = mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    worker->sent = worker->received = worker->watched = 0;
    worker->verdict = RUN_OK;
    fflush(NULL);
    return (worker->board != MAP_FAILED && (worker->keeper = keeper_start(&(KeeperOrders){serve, worker}))) ||
           fail(error, "cannot start a worker: %s (try fewer --jobs)", g_strerror(errno));
}

void worker_dismiss(Worker *worker)
{
    if (worker->keeper)
        keeper_dismiss(worker->keeper);
}

/* Returns what the board last showed. */
static Board end_process(Worker *worker, KeeperReport *report)
{
    *report = keeper_finish(g_steal_pointer(&worker->keeper));
    Board last = *worker->board;
    munmap(g_steal_pointer(&worker->board), sizeof(Board));
    g_byte_array_set_size(worker->inbox, 0);
    return last;
}

void worker_free(Worker *worker)
{
    if (worker->keeper)
        end_process(worker, &(KeeperReport){0});
    g_array_unref(worker->jobs);
    g_byte_array_unref(worker->inbox);
    g_free(worker);
}

uint32_t worker_queued(const Worker *worker)
{
    return worker->jobs->len;
}

int worker_descriptor(const Worker *worker)
{
    return worker->keeper ? keeper_socket(worker->keeper) : -1;
}

void worker_add(Worker *worker, const Job *job)
{
    g_array_append_val(worker->jobs, *job);
}

bool worker_send(Worker *worker, GError **error)
{
    if (worker->jobs->len && !worker->keeper && !start_process(worker, error))
        return false;
    /* A dead process shows when receiving. */
    if (worker->sent < worker->jobs->len)
        send_all(worker_descriptor(worker), &g_array_index(worker->jobs, Job, worker->sent),
                 (worker->jobs->len - worker->sent) * sizeof(Job));
    worker->sent = worker->jobs->len;
    return true;
}

static bool hand_over(Worker *worker, const RunRecord *record, RunHandler handle, void *context,
                      GError **error)
{
    Job job = g_array_index(worker->jobs, Job, 0);
    g_array_remove_index(worker->jobs, 0);
    worker->sent--;
    worker->received++;
    return handle(&job, record, context, error);
}

static char *describe_death(const Worker *worker, int status)
{
    if (worker->verdict == RUN_TIMEOUT)
        return g_strdup_printf("killed after %g s, the limit budget.hang", worker->limits.hang_seconds);
    if (worker->verdict == RUN_MEMORY)
        return g_strdup_printf("killed past %" G_GUINT64_FORMAT " MB, the limit budget.memory",
                               worker->limits.memory_bytes >> 20);
    if (WIFSIGNALED(status))
        return g_strdup_printf("ended by signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

/* Of a run that died. The wall clock is the finer of the two, but goes on during a suspension. */
static double seconds_lived(const Worker *worker, const Board *last)
{
    static const double UNWATCHED_SECONDS = 0.1;
    return MIN(clock_wall_seconds() - last->started_at,
               (worker->watched == last->started ? worker->spent : 0) + UNWATCHED_SECONDS);
}

/* Whether `ulimit -t` ended the process. The kernel counts in coarse ticks. */
static bool used_up_cpu_limit(const KeeperReport *report)
{
    int number = WIFSIGNALED(report->wait_status) ? WTERMSIG(report->wait_status) : 0;
    return number == SIGXCPU || (number == SIGKILL && report->cpu_seconds > cpu_seconds_allowed() / 2);
}

/* A death costs the run that was under way. The jobs after it go to the next process. */
static bool bury(Worker *worker, RunHandler handle, void *context, GError **error)
{
    KeeperReport report;
    Board last = end_process(worker, &report);
    if (worker->verdict != RUN_OK && worker->watched != last.started)
        return true; /* the condemned run ended just in time, and this one is innocent */
    g_autofree char *message = describe_death(worker, report.wait_status);
    if (!last.started)
        return fail(error, "a worker %s before its first run", message);
    if (last.started == worker->received)
        return true;
    if (worker->verdict == RUN_OK && used_up_cpu_limit(&report)) {
        double budget = worker->plan->seconds, allowed = cpu_seconds_allowed();
        if (last.started > 1)
            return true; /* earlier runs had their share, so this one gets a process of its own */
        if (budget <= 0 || 2 * budget > allowed)
            return fail(error,
                        "one run needs more than the %g s of processor time that 'ulimit -t' allows; raise "
                        "that limit, or lower the budget",
                        allowed);
        worker->verdict = RUN_TIMEOUT;
        g_free(message);
        message = g_strdup_printf("killed after %g s, the limit of 'ulimit -t'", allowed);
    }
    RunRecord record = run_record_blank(worker->plan, &g_array_index(worker->jobs, Job, 0),
                                        last.prepared ? &last.facts : NULL);
    run_record_fail(worker->plan, worker->verdict == RUN_OK ? RUN_CRASHED : worker->verdict,
                    seconds_lived(worker, &last), &record);
    record.message = message;
    return hand_over(worker, &record, handle, context, error);
}

static bool hand_over_replies(Worker *worker, RunHandler handle, void *context, GError **error)
{
    GByteArray *inbox = worker->inbox;
    size_t used = 0;
    while (inbox->len - used >= sizeof(Reply)) {
        const Reply *reply = (const Reply *)(inbox->data + used);
        if (inbox->len - used < reply->total_bytes)
            break;
        RunRecord record = reply->record;
        record.progress = (const Progress *)(reply + 1);
        const char *texts = (const char *)(record.progress + record.progress_points);
        for (size_t t = 0; t < REPLY_TEXTS; texts += reply->text_bytes[t++])
            *text_of(&record, t) = reply->text_bytes[t] ? texts : NULL;
        if (reply->undrawable)
            return fail(error, "%s", record.message);
        if (!hand_over(worker, &record, handle, context, error))
            return false;
        used += reply->total_bytes;
    }
    g_byte_array_remove_range(inbox, 0, used);
    return true;
}

bool worker_receive(Worker *worker, RunHandler handle, void *context, GError **error)
{
    enum { PIECE = 1 << 18 };
    if (!worker->keeper)
        return true;
    guint held = worker->inbox->len;
    g_byte_array_set_size(worker->inbox, held + PIECE);
    ssize_t got = recv(worker_descriptor(worker), worker->inbox->data + held, PIECE, MSG_DONTWAIT);
    bool dead = got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
    g_byte_array_set_size(worker->inbox, held + MAX(got, 0));
    return (dead ? bury : hand_over_replies)(worker, handle, context, error);
}

typedef struct {
    double cpu_seconds;
    bool sleeping; /* neither running, nor waiting for a core or a disk, nor stopped */
} ProcessUsage;

static bool process_usage(pid_t process, ProcessUsage *usage)
{
    /* Positions in /proc/PID/stat, counted from the state that follows the name. */
    enum { USER_TICKS = 11, SYSTEM_TICKS };
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process), *line = NULL;
    const char *name_end = g_file_get_contents(path, &line, NULL, NULL) ? strrchr(line, ')') : NULL;
    g_auto(GStrv) fields = name_end ? g_strsplit(name_end + 2, " ", SYSTEM_TICKS + 2) : NULL;
    if (!fields || g_strv_length(fields) <= SYSTEM_TICKS)
        return false;
    double ticks = g_ascii_strtod(fields[USER_TICKS], NULL) + g_ascii_strtod(fields[SYSTEM_TICKS], NULL);
    *usage = (ProcessUsage){ticks / sysconf(_SC_CLK_TCK), *fields[0] == 'S'};
    return true;
}

void worker_watch(Worker *worker, double seconds)
{
    if (!worker->keeper || worker->verdict != RUN_OK)
        return;
    uint64_t job = worker->board->started;
    bool learning = worker->board->vitals.learning;
    /* Without a limit in seconds, a run may take as long as it keeps evaluating. */
    uint64_t evaluations = worker->plan->seconds > 0 ? 0 : worker->board->vitals.evaluations;
    ProcessUsage usage;
    if (job == worker->received || !process_usage(worker->board->process, &usage) ||
        job != worker->board->started)
        return;
    if (job != worker->watched) {
        worker->watched = job;
        worker->cpu_at_start = usage.cpu_seconds;
        worker->slept = worker->spent_at_headway = 0;
    } else if (usage.sleeping) {
        worker->slept += seconds;
    }
    worker->spent = usage.cpu_seconds - worker->cpu_at_start + worker->slept;
    if (!learning || evaluations != worker->evaluations) {
        worker->evaluations = evaluations;
        worker->spent_at_headway = worker->spent;
    }
    if (worker->spent - worker->spent_at_headway > worker->limits.hang_seconds)
        worker->verdict = RUN_TIMEOUT;
    else if (keeper_resident_bytes(worker->keeper) > worker->limits.memory_bytes)
        worker->verdict = RUN_MEMORY;
    if (worker->verdict != RUN_OK)
        keeper_dismiss(worker->keeper);
}
