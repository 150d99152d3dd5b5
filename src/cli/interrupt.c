#include "cli/interrupt.h"

#include "cli/command.h"

#include <signal.h>
#include <unistd.h>

/* A signal handler can reach nothing but a global. */
static atomic_int received;

static void note_signal(int number)
{
    received = number;
}

static void exit_on_signal(int number)
{
    _exit(STATUS_SIGNAL + number);
}

static void handle_with(void (*handler)(int))
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction before, action = {.sa_handler = handler, .sa_flags = SA_RESTART};
        sigaction(signals[i], NULL, &before);
        /* nohup asks that a hang-up be ignored. */
        if (signals[i] != SIGHUP || before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

const atomic_int *interrupt_catch(void)
{
    handle_with(note_signal);
    return &received;
}

void interrupt_exit(void)
{
    handle_with(exit_on_signal);
}
