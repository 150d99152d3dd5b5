#include "base/keeper.h"

#include "base/clock.h"
#include "base/scratch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define DISMISSAL SIGUSR1

enum { TICK_MILLISECONDS = 10, CHILD_SOCKET = STDERR_FILENO + 1 };

/* It lives in memory that the caller shares with the keeper. */
struct Keeper {
    pid_t process;
    int socket;
    KeeperReport report;
};

static void add_children(pid_t parent, GArray *processes)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(tasks, thread, "children", NULL);
        g_autofree char *list = NULL;
        g_file_get_contents(path, &list, NULL, NULL);
        pid_t child = 0;
        for (char *at = list; at && (child = (pid_t)strtol(at, &at, 10)) > 0;)
            g_array_append_val(processes, child);
    }
}

static GArray *descendants_of(pid_t root)
{
    GArray *processes = g_array_new(FALSE, FALSE, sizeof(pid_t));
    add_children(root, processes);
    for (guint i = 0; i < processes->len; i++)
        add_children(g_array_index(processes, pid_t, i), processes);
    return processes;
}

static uint64_t resident_bytes_below(pid_t root)
{
    g_autoptr(GArray) processes = descendants_of(root);
    uint64_t pages = 0;
    for (guint i = 0; i < processes->len; i++) {
        g_autofree char *path = g_strdup_printf("/proc/%d/statm", g_array_index(processes, pid_t, i));
        g_autofree char *sizes = NULL;
        if (g_file_get_contents(path, &sizes, NULL, NULL) && strchr(sizes, ' '))
            pages += strtoull(strchr(sizes, ' '), NULL, 10);
    }
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void kill_descendants(void)
{
    do {
        g_autoptr(GArray) processes = descendants_of(getpid());
        for (guint i = 0; i < processes->len; i++)
            kill(g_array_index(processes, pid_t, i), SIGKILL);
    } while (wait(NULL) > 0);
}

/* Returns whether there was anything to read. */
static bool extend_tail(int messages, char *tail)
{
    char chunk[1 << 16];
    ssize_t count = read(messages, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    size_t added = MIN((size_t)count, KEEPER_TAIL_BYTES), before = strlen(tail);
    size_t kept = MIN(before, KEEPER_TAIL_BYTES - added);
    memmove(tail, tail + before - kept, kept);
    memcpy(tail + kept, chunk + count - added, added);
    tail[kept + added] = '\0';
    return true;
}

/* Orphans that have ended are reaped too. */
static bool has_ended(pid_t child, KeeperReport *report)
{
    struct rusage usage;
    for (pid_t ended; (ended = wait4(-1, &report->wait_status, WNOHANG, &usage)) != child;)
        if (ended <= 0)
            return false;
    report->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return true;
}

static ChildEnding watch(const KeeperOrders *orders, pid_t child, int messages, KeeperReport *report)
{
    /* A longer pause between two ticks means that the keeper was suspended. */
    static const double LONGEST_TICK = 0.25;
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, DISMISSAL);
    struct pollfd events[] = {{signalfd(-1, &awaited, SFD_NONBLOCK), POLLIN}, {messages, POLLIN}};
    for (double measured = 0, before = clock_wall_seconds();;) {
        poll(events, G_N_ELEMENTS(events), orders->is_outside ? TICK_MILLISECONDS : -1);
        double now = clock_wall_seconds(), elapsed = report->seconds += MIN(now - before, LONGEST_TICK);
        before = now;
        bool dismissed = false;
        for (struct signalfd_siginfo signal; read(events[0].fd, &signal, sizeof signal) > 0;)
            dismissed |= signal.ssi_signo == DISMISSAL;
        if (events[1].revents && !extend_tail(messages, report->tail))
            events[1].fd = -1;
        if (has_ended(child, report))
            return CHILD_ENDED;
        if (dismissed)
            return CHILD_DISMISSED;
        if (orders->seconds > 0 && elapsed >= orders->seconds)
            return CHILD_TIMED_OUT;
        if (orders->memory_bytes && elapsed - measured >= TICK_MILLISECONDS * 1e-3) {
            measured = elapsed;
            if (resident_bytes_below(getpid()) > orders->memory_bytes)
                return CHILD_OUT_OF_MEMORY;
        }
    }
}

static void die_with(pid_t parent, int number)
{
    prctl(PR_SET_PDEATHSIG, number);
    if (getppid() != parent)
        kill(getpid(), number);
}

/* A keeper further down cleans up after its outside program, given a moment. */
static void await_orphans(void)
{
    enum { MOST_MILLISECONDS = 200 };
    for (int waited = 0; waited < MOST_MILLISECONDS && waitpid(-1, NULL, WNOHANG) >= 0; waited++)
        g_usleep(1000);
}

/* All signals are blocked. */
static G_NORETURN void keep(const KeeperOrders *orders, pid_t caller, const sigset_t *mask,
                            KeeperReport *report)
{
    signal(SIGCHLD, SIG_DFL);
    die_with(caller, DISMISSAL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int messages[] = {-1, -1};
    pid_t keeper = getpid(), child = orders->is_outside && (setsid() < 0 || pipe(messages)) ? -1 : fork();
    if (child < 0)
        _exit(EXIT_FAILURE);
    if (child == 0) {
        die_with(keeper, SIGKILL);
        for (int stream = STDOUT_FILENO; orders->is_outside && stream <= STDERR_FILENO; stream++)
            dup2(messages[1], stream);
        closefrom(CHILD_SOCKET + 1);
        sigprocmask(SIG_SETMASK, mask, NULL);
        orders->child(CHILD_SOCKET, orders->context);
        _exit(EXIT_SUCCESS);
    }
    close(messages[1]);
    report->ending = watch(orders, child, messages[0], report);
    if (report->ending != CHILD_ENDED)
        kill(child, SIGKILL);
    if (!orders->is_outside)
        await_orphans();
    kill_descendants();
    while (extend_tail(messages[0], report->tail))
        continue;
    if (orders->scratch && getppid() != caller)
        scratch_remove(orders->scratch);
    _exit(EXIT_SUCCESS);
}

Keeper *keeper_start(const KeeperOrders *orders)
{
    Keeper *keeper = mmap(NULL, sizeof *keeper, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (keeper == MAP_FAILED)
        return NULL;
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    int ends[] = {-1, -1};
    pid_t caller = getpid(), process = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (process == 0) {
        dup2(ends[1], CHILD_SOCKET);
        closefrom(CHILD_SOCKET + 1);
        keep(orders, caller, &mask, &keeper->report);
    }
    int cause = errno;
    sigprocmask(SIG_SETMASK, &mask, NULL);
    close(ends[1]);
    keeper->process = process;
    keeper->socket = ends[0];
    if (process > 0)
        return keeper;
    keeper_finish(keeper);
    errno = cause;
    return NULL;
}

int keeper_socket(const Keeper *keeper)
{
    return keeper->socket;
}

uint64_t keeper_resident_bytes(const Keeper *keeper)
{
    return resident_bytes_below(keeper->process);
}

void keeper_dismiss(const Keeper *keeper)
{
    if (keeper->process > 0 && kill(keeper->process, DISMISSAL) == 0)
        kill(keeper->process, SIGCONT);
}

KeeperReport keeper_finish(Keeper *keeper)
{
    int status = 0;
    keeper_dismiss(keeper);
    while (keeper->process > 0 && waitpid(keeper->process, &status, 0) < 0 && errno == EINTR)
        continue;
    KeeperReport report = keeper->report;
    /* The keeper itself failed or was killed. */
    if (status)
        report.wait_status = status;
    close(keeper->socket);
    munmap(keeper, sizeof *keeper);
    return report;
}
