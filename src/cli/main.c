#include "base/error.h"
#include "cli/registry.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static void print_overview(FILE *stream)
{
    fputs("Usage: bench COMMAND [OPTION...]\n\n"
          "Infers small finite state machines from input/output sequences, and compares methods of doing "
          "so.\n\n",
          stream);
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        fprintf(stream, "  %-10s%.*s\n", command->name, (int)strcspn(command->summary, "\n"),
                command->summary);
    fputs("\nStart with 'bench init', then 'bench run experiments/encoding.yaml'.\n"
          "'bench COMMAND --help' gives options and examples; 'bench --version' the version.\n",
          stream);
}

static int dispatch(char **arguments, GError **error)
{
    const char *first = arguments[0];
    if (!first) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (g_str_equal(first, "--version")) {
        puts("bench (fsmbench) " FSMBENCH_VERSION);
        return STATUS_DONE;
    }
    if (g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, first)) {
        if (arguments[1] && arguments[1][0] != '-' && !g_str_equal(arguments[1], "help"))
            return dispatch((char *[]){arguments[1], (char *)"--help", NULL}, error);
        print_overview(stdout);
        return STATUS_DONE;
    }
    const Command *command = command_find(first, error);
    return command ? command_execute(command, arguments, error) : STATUS_BAD_INPUT;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Text is UTF-8 and numbers have a point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GError) error = NULL;
    int status = dispatch(argv + 1, &error);
    if ((fflush(stdout) || ferror(stdout)) && !error)
        fail(&error, "cannot write to standard output: %s", g_strerror(errno));
    if (!error)
        return status;
    fprintf(stderr, "bench: %s\n", error->message);
    return status == STATUS_DONE ? STATUS_BAD_INPUT : status;
}
