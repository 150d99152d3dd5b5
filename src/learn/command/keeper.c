#include "learn/command/keeper.h"

#include "base/clock.h"
#include "base/descendants.h"
#include "base/error.h"
#include "base/scratch.h"
#include "formats/document.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 10, CANNOT_START = 127 };
/* A longer pause between two ticks means that the keeper was suspended. */
static const double LONGEST_TICK = 0.25;

/* Returns whether there was anything to read. */
static bool extend_tail(int messages, char *tail)
{
    char chunk[1 << 16];
    ssize_t count = read(messages, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    size_t added = MIN((size_t)count, OUTPUT_TAIL_BYTES), before = strlen(tail);
    size_t kept = MIN(before, OUTPUT_TAIL_BYTES - added);
    memmove(tail, tail + before - kept, kept);
    memcpy(tail + kept, chunk + count - added, added);
    tail[kept + added] = '\0';
    return true;
}

G_NORETURN static void become_program(const Program *program, int messages)
{
    /* The harness's cap on address space would stop runtimes that reserve much more than they use. */
    struct rlimit space;
    getrlimit(RLIMIT_AS, &space);
    setrlimit(RLIMIT_AS, &(struct rlimit){space.rlim_max, space.rlim_max});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){DOCUMENT_MAX_BYTES, DOCUMENT_MAX_BYTES});
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setsid();
    dup2(messages, STDERR_FILENO);
    if (chdir(program->folder) == 0) {
        dup2(open(program->input ? program->input : "/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(program->output ? creat(program->output, 0600) : messages, STDOUT_FILENO);
        closefrom(STDERR_FILENO + 1);
        execv(program->arguments[0], program->arguments);
    }
    dprintf(STDERR_FILENO, "cannot start %s: %s", program->arguments[0], g_strerror(errno));
    _exit(CANNOT_START);
}

static Ending watch(const Program *program, pid_t child, struct pollfd *events, ProgramResult *result)
{
    double measured = 0, before = clock_wall_seconds();
    for (;;) {
        poll(events, 3, TICK_MILLISECONDS);
        double now = clock_wall_seconds(), elapsed = result->seconds += MIN(now - before, LONGEST_TICK);
        before = now;
        struct signalfd_siginfo ended;
        while (read(events[2].fd, &ended, sizeof ended) > 0)
            continue;
        if (events[1].revents && !extend_tail(events[1].fd, result->tail))
            events[1].fd = -1;
        if (waitpid(child, &result->wait_status, WNOHANG) == child)
            return PROGRAM_ENDED;
        if (events[0].revents)
            return PROGRAM_STOPPED;
        if (program->seconds > 0 && elapsed >= program->seconds)
            return PROGRAM_TIMED_OUT;
        if (elapsed - measured >= TICK_MILLISECONDS * 1e-3) {
            measured = elapsed;
            if (descendants_resident_bytes(getpid()) > program->memory_bytes)
                return PROGRAM_OUT_OF_MEMORY;
        }
    }
}

/* The caller stops the keeper by closing its end of the socket, which dying does too. */
G_NORETURN static void become_keeper(const Program *program, int caller)
{
    sigset_t all, children;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    caller = dup2(caller, STDERR_FILENO + 1);
    closefrom(caller + 1);
    int messages[2];
    pid_t child = pipe(messages) == 0 ? fork() : -1;
    if (child < 0)
        _exit(CANNOT_START);
    if (child == 0)
        become_program(program, messages[1]);
    close(messages[1]);

    ProgramResult result = {0};
    struct pollfd events[] = {
        {caller, POLLIN}, {messages[0], POLLIN}, {signalfd(-1, &children, SFD_NONBLOCK), POLLIN}};
    result.ending = watch(program, child, events, &result);
    descendants_kill();
    while (extend_tail(messages[0], result.tail))
        continue;
    if (send(caller, &result, sizeof result, MSG_NOSIGNAL) < 0)
        scratch_remove(program->folder);
    _exit(0);
}

bool keeper_run(const Program *program, ProgramResult *result, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0)
        return fail(error, "cannot start %s: %s", program->arguments[0], g_strerror(errno));
    pid_t keeper = fork();
    if (keeper == 0) {
        close(ends[0]);
        become_keeper(program, ends[1]);
    }
    close(ends[1]);
    while (poll(&(struct pollfd){ends[0], POLLIN}, 1, TICK_MILLISECONDS) <= 0)
        if (program->signal && *program->signal)
            shutdown(ends[0], SHUT_WR);
    bool reported = recv(ends[0], result, sizeof *result, 0) == sizeof *result;
    close(ends[0]);
    if (keeper > 0)
        waitpid(keeper, NULL, 0);
    return reported || fail(error, "cannot start and watch %s", program->arguments[0]);
}
