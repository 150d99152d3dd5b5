#include "cli/completion.h"

#include "cli/registry.h"
#include "formats/registry.h"
#include "learn/registry.h"

#include <stdio.h>

static void print_options(const Command *command)
{
    g_autofree void *options = g_malloc0(command->options_size + 1);
    g_autoptr(GArray) entries = command_options(command, options);
    printf("    *:%s:*:-*) words='--help", command->name);
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++)
        if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
            printf(" --%s", entry->long_name);
    puts("' ;;");
}

void print_bash_completion(void)
{
    printf("_bench() {\n"
           "    local words=\n"
           "    case $COMP_CWORD:${COMP_WORDS[1]}:$3:$2 in\n"
           "    1:* | 2:help:*) words='--help --version");
    for (size_t i = 0; command_at(i); i++)
        printf(" %s", command_at(i)->name);
    printf("' ;;\n    *:--method:* | 2:methods:*) words='");
    for (size_t i = 0; method_at(i); i++)
        printf(" %s", method_at(i)->name);
    printf("' ;;\n    *:--from:* | *:--to:*) words='");
    for (size_t i = 0; format_at(i); i++)
        printf(" %s", format_at(i)->name);
    puts("' ;;");
    for (size_t i = 0; command_at(i); i++)
        print_options(command_at(i));
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
         "}\n"
         "complete -o default -F _bench bench");
}
