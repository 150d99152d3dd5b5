#include "support/machine_text.h"

#include "support/test.h"

#include <string.h>

static void append_state_name(GString *out, const Machine *machine, uint32_t state)
{
    if (machine->names)
        g_string_append(out, machine->names[state]);
    else
        g_string_append_printf(out, "s%u", state);
}

static const char *output_name(const Machine *machine, size_t slot)
{
    return machine->output[slot] == NONE ? "?" : machine->outputs->names[machine->output[slot]];
}

static char *spell_out(const Machine *machine)
{
    GString *out = g_string_new(kind_name(machine->kind));
    for (uint32_t state = 0; state < machine->states; state++) {
        g_string_append_printf(out, "%s %s", state ? ";" : "", state == machine->initial ? ">" : "");
        append_state_name(out, machine, state);
        if (machine->kind != KIND_MEALY)
            g_string_append_printf(out, "=%s", output_name(machine, state));
        g_string_append_c(out, ':');
        for (uint32_t input = 0; input < machine->inputs->size; input++) {
            size_t transition = machine_transition(machine, state, input);
            if (machine->next[transition] == NONE)
                continue;
            const char *name = machine->inputs->names[input];
            g_string_append_printf(out, strchr(name, '/') ? " '%s'" : " %s", name);
            if (machine->kind == KIND_MEALY)
                g_string_append_printf(out, "/%s", output_name(machine, transition));
            append_state_name(g_string_append_c(out, '>'), machine, machine->next[transition]);
        }
    }
    return g_string_free(out, false);
}

void assert_reads_as(const char *text, const ReadOptions *options, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse("f", text, strlen(text), options, &error);
    assert_no_error(error);
    assert_non_null(document->machine);
    g_autofree char *actual = spell_out(document->machine);
    assert_string_equal(actual, expected);
}

void assert_refused(const char *text, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse("f", text, strlen(text), NULL, &error);
    assert_contains(error ? error->message : text, part);
    assert_null(document);
}
