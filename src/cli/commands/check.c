#include "base/error.h"
#include "cli/command.h"
#include "cli/kinds/kind.h"
#include "cli/read_options.h"

typedef struct {
    ReadOptions read;
    gboolean mid_run;
} Options;

static void describe(void *data, GArray *entries)
{
    Options *options = data;
    const GOptionEntry own[] = {
        {"mid-run", 0, 0, G_OPTION_ARG_NONE, &options->mid_run,
         "The sample was captured while the system was running, so it may begin in any state", NULL},
        {NULL},
    };
    command_add_options(entries, own);
    read_options_describe(&options->read, entries);
}

/* The machine tells how to read the sample, so it comes first. But --initial is for the last machine named,
 * which only the other file can show, so the machine is then read again. Standard input cannot be. */
static bool read_both(char **operands, ReadOptions options, Document **machine, Document **other,
                      GError **error)
{
    ReadOptions first = {.kind = options.kind};
    if (!options.initial || !g_str_equal(operands[0], "-"))
        *machine = document_read(operands[0], &first, options.initial ? NULL : error);
    if (*machine) {
        options.remembered = (const char *const *)(*machine)->reading;
        options.events_are_words = (*machine)->machine && (*machine)->machine->kind == KIND_DFA;
    }
    if ((!*machine && !options.initial) || !(*other = document_read_all(operands + 1, &options, error)))
        return false;
    first.initial = (*other)->machine ? NULL : options.initial;
    if (*machine && !first.initial)
        return true;
    g_clear_pointer(machine, document_free);
    return (*machine = document_read(operands[0], &first, error));
}

static int run(void *data, char **operands, GError **error)
{
    Options *all = data;
    all->read.mid_run = all->mid_run;
    g_autoptr(Document) machine = NULL, other = NULL;
    const AnswerKind *kind = read_both(operands, all->read, &machine, &other, error)
                                 ? answer_kind_of(machine, "sample", error)
                                 : NULL;
    if (!kind)
        return STATUS_BAD_INPUT;
    other->begins_mid_run = all->mid_run;
    if (all->mid_run && (!machine->machine || other->machine)) {
        fail(error, "--mid-run is for a sample, and a Mealy machine, Moore machine or DFA");
        return STATUS_BAD_INPUT;
    }
    print_assumptions(machine);
    print_assumptions(other);
    return kind->check(machine, other, error);
}

const Command check_command = {
    .name = "check",
    .operands = "MACHINE SAMPLE...|MACHINE",
    .summary = "List a machine's errors on a sample, or find a shortest input that tells two machines apart",
    .examples = "bench check door.dot door.traces\n"
                "bench check protocol.dot second-log.csv --trace-column connection\n"
                "bench check controller.dot capture.csv --mid-run\n"
                "bench check inferred.dot target.kiss2",
    .min_operands = 2,
    .max_operands = -1,
    .options_size = sizeof(Options),
    .describe = describe,
    .run = run,
};
