#include "cli/man_page.h"

#include "cli/registry.h"
#include "learn/registry.h"

#include <stdio.h>

/* Prints lines that roff will not take for requests or escapes. */
static void print_text(const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_replace(line, "\n", "\n.br\n\\&", 0);
    printf("\\&%s\n", line->str);
}

static void print_item(const char *term, const char *meaning)
{
    puts(".TP\n.B");
    print_text(term);
    print_text(meaning);
}

static void print_command(const Command *command)
{
    printf(".SS \"bench %s %s\"\n", command->name, command->operands);
    print_text(command->summary);
    g_autofree void *options = g_malloc0(command->options_size + 1);
    g_autoptr(GArray) entries = command_options(command, options);
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++) {
        if (entry->flags & G_OPTION_FLAG_HIDDEN)
            continue;
        g_autoptr(GString) term = g_string_new(NULL);
        if (entry->short_name)
            g_string_append_printf(term, "-%c, ", entry->short_name);
        g_string_append_printf(term, "--%s", entry->long_name);
        if (entry->arg_description)
            g_string_append_printf(term, " %s", entry->arg_description);
        print_item(term->str, entry->description);
    }
    puts(".PP\n.EX");
    print_text(command->examples);
    puts(".EE");
}

void print_man_page(void)
{
    puts(".TH BENCH 1 \"\" \"fsmbench " FSMBENCH_VERSION "\"\n"
         ".SH NAME\nbench \\- infer finite state machines, and compare methods of doing so\n"
         ".SH SYNOPSIS\n.B bench\n.I COMMAND\n.RI [ OPTION ...]\n"
         ".SH COMMANDS");
    for (size_t i = 0; command_at(i); i++)
        print_command(command_at(i));
    puts(".SH METHODS");
    for (size_t i = 0; method_at(i); i++)
        print_item(method_at(i)->name, method_at(i)->summary);
    puts(".SH EXIT STATUS");
    print_item("0", "Done. A run that ends unsolved is a result, not a failure.");
    print_item("1", "The answer is no: no consistent machine, the machines differ, or a run crashed.");
    print_item("2", "Bad usage or input.");
    print_item("128+N", "Stopped by signal N.");
    puts(".SH SEE ALSO\nThe manual, installed under share/doc/fsmbench.");
}
