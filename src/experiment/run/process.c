#include "experiment/run/process.h"

#include "base/descendants.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DISMISSAL SIGUSR1

/* Whatever keeps an outside program cleans up after it, given a moment. */
static void await_orphans(void)
{
    enum { MOST_MILLISECONDS = 200 };
    for (int waited = 0; waited < MOST_MILLISECONDS && waitpid(-1, NULL, WNOHANG) >= 0; waited++)
        g_usleep(1000);
}

static G_NORETURN void keep(pid_t worker, const sigset_t *awaited, int *status)
{
    for (pid_t ended = 0; ended != worker;) {
        if (sigwaitinfo(awaited, NULL) == DISMISSAL)
            kill(worker, SIGKILL);
        while ((ended = waitpid(-1, status, WNOHANG)) > 0 && ended != worker)
            ;
    }
    await_orphans();
    descendants_kill();
    _exit(0);
}

static void do_nothing(G_GNUC_UNUSED int number)
{
}

/* A handler, unlike SIG_IGN, is not passed on to the programs that a method starts. */
static void leave_signals_to_parent(void)
{
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGCHLD, SIG_DFL);
}

static void die_with(pid_t parent, int number)
{
    prctl(PR_SET_PDEATHSIG, number);
    if (getppid() != parent)
        _exit(1);
}

pid_t process_fork_kept(int socket, int *status)
{
    sigset_t awaited, before;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, DISMISSAL);
    sigprocmask(SIG_BLOCK, &awaited, &before);
    pid_t parent = getpid(), keeper = fork();
    if (keeper) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        return keeper;
    }
    leave_signals_to_parent();
    die_with(parent, DISMISSAL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (int descriptor = STDERR_FILENO + 1; descriptor < socket; descriptor++)
        close(descriptor);
    closefrom(socket + 1);
    keeper = getpid();
    pid_t worker = fork();
    if (worker < 0)
        _exit(1);
    if (worker)
        keep(worker, &awaited, status);
    die_with(keeper, SIGKILL);
    sigaddset(&before, SIGCONT);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return 0;
}

void process_dismiss(pid_t keeper)
{
    kill(keeper, DISMISSAL);
    kill(keeper, SIGCONT);
}

bool process_usage(pid_t process, ProcessUsage *usage)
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
