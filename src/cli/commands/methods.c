#include "cli/command.h"
#include "learn/registry.h"

#include <stdio.h>

static void print_range(const Parameter *parameter)
{
    switch (parameter->type) {
    case PARAMETER_INTEGER:
    case PARAMETER_REAL:
        printf("%.10g to %.10g", parameter->minimum, parameter->maximum);
        break;
    case PARAMETER_BOOLEAN:
        printf("true, false");
        break;
    case PARAMETER_CHOICE:
        for (size_t i = 0; parameter->choice(i); i++)
            printf("%s%s", i ? ", " : "", parameter->choice(i));
        break;
    case PARAMETER_TEXT:
        printf("text");
        break;
    }
}

static void print_method(const Method *method)
{
    printf("%s: %s\n", method->name, method->summary);
    g_autoptr(Settings) settings = method_settings(method);
    for (const Parameter *parameter = method->parameters; parameter && parameter->name; parameter++) {
        const char *value = settings_text(settings, parameter->name);
        printf("  %s = %s  (", parameter->name, *value ? value : "''");
        print_range(parameter);
        printf(")\n      %s\n", parameter->help);
    }
}

static int run_methods(G_GNUC_UNUSED void *options, char **operands, GError **error)
{
    if (operands[0]) {
        const Method *method = method_find(operands[0], error);
        if (method)
            print_method(method);
        return STATUS_DONE;
    }
    for (size_t i = 0; method_at(i); i++) {
        if (i)
            putchar('\n');
        print_method(method_at(i));
    }
    return STATUS_DONE;
}

const Command methods_command = {
    .name = "methods",
    .operands = "[NAME]",
    .summary = "List the methods and their parameters, with defaults and ranges",
    .examples = "bench methods\nbench methods ga",
    .max_operands = 1,
    .run = run_methods,
};
