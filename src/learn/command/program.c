#include "learn/command/program.h"

#include "base/error.h"
#include "formats/document.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static void become_program(G_GNUC_UNUSED int socket, const void *context)
{
    enum { CANNOT_START = 127 };
    const Program *program = context;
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
    if (chdir(program->folder) == 0) {
        dup2(open(program->input ? program->input : "/dev/null", O_RDONLY), STDIN_FILENO);
        if (program->output)
            dup2(creat(program->output, 0600), STDOUT_FILENO);
        closefrom(STDERR_FILENO + 1);
        execv(program->arguments[0], program->arguments);
    }
    dprintf(STDERR_FILENO, "cannot start %s: %s", program->arguments[0], g_strerror(errno));
    _exit(CANNOT_START);
}

bool program_run(const Program *program, KeeperReport *report, GError **error)
{
    enum { TICK_MILLISECONDS = 10 };
    Keeper *keeper = keeper_start(&(KeeperOrders){become_program, program, true, program->seconds,
                                                  program->memory_bytes, program->folder});
    if (!keeper)
        return fail(error, "cannot start %s: %s", program->arguments[0], g_strerror(errno));
    while (poll(&(struct pollfd){keeper_socket(keeper), POLLIN}, 1, TICK_MILLISECONDS) <= 0 &&
           !(program->signal && *program->signal) && program->goes_on(program->context))
        continue;
    *report = keeper_finish(keeper);
    return true;
}
