#include "formats/dot/origin.h"

#include "base/error.h"
#include "formats/dot/label.h"
#include "formats/field.h"
#include "formats/format.h"

static void list_signals(GPtrArray *list, const char *side, const Signals *signals)
{
    for (uint32_t i = 0; i < signals->count; i++)
        g_ptr_array_add(list,
                        g_strdup_printf("%s %u %s", side, signals->list[i].width, signals->list[i].name));
}

char **dot_origin_list(const Machine *machine, char *const *reading)
{
    GPtrArray *list = g_ptr_array_new();
    const Signals *inputs = machine->inputs->signals, *outputs = machine->outputs->signals;
    if (inputs && outputs) {
        if (inputs->clock)
            g_ptr_array_add(list,
                            g_strconcat(inputs->falling_edge ? "negedge " : "posedge ", inputs->clock, NULL));
        if (inputs->reset)
            g_ptr_array_add(list, g_strdup_printf("%sreset %d %s", inputs->reset_asynchronous ? "async_" : "",
                                                  !inputs->reset_low, inputs->reset));
        list_signals(list, "input", inputs);
        list_signals(list, "output", outputs);
    }
    for (; reading && *reading; reading++)
        g_ptr_array_add(list, g_strconcat("option ", *reading, NULL));
    g_ptr_array_add(list, NULL);
    return (char **)g_ptr_array_free(list, false);
}

static bool read_wire(Field what, const char *rest, Signals *inputs, Signals *outputs)
{
    if (field_is(what, "posedge") || field_is(what, "negedge")) {
        inputs->falling_edge = field_is(what, "negedge");
        return !inputs->clock && (inputs->clock = g_strdup(skip_blanks(rest)));
    }
    int64_t number = field_count(next_field(&rest));
    if (field_is(what, "reset") || field_is(what, "async_reset")) {
        inputs->reset_asynchronous = field_is(what, "async_reset");
        inputs->reset_low = !number;
        return !inputs->reset && (inputs->reset = g_strdup(skip_blanks(rest)));
    }
    Signals *side = field_is(what, "input") ? inputs : field_is(what, "output") ? outputs : NULL;
    if (!side || number < 1 || number > SIGNALS_MAX_BITS - side->bits)
        return false;
    signals_add(side, skip_blanks(rest), number);
    return true;
}

bool dot_origin_read(const char *list, Document *document, GError **error)
{
    g_autoptr(Signals) inputs = signals_new(), outputs = signals_new();
    g_autoptr(GStrvBuilder) reading = g_strv_builder_new();
    g_autoptr(GString) item = g_string_new(NULL);
    for (const char *slash; (slash = strchr(list, '/')); list = slash + 1) {
        label_unescape(item, list, slash);
        const char *rest = item->str;
        Field what = next_field(&rest);
        if (field_is(what, "option"))
            g_strv_builder_add(reading, skip_blanks(rest));
        else if (!read_wire(what, rest, inputs, outputs))
            return fail_at(error, document->name, 0, "'%s' on the start marker is not a wire or an option",
                           item->str);
    }
    document->reading = g_strv_builder_end(reading);
    Machine *machine = document->machine;
    if (!outputs->count)
        return true;
    if (machine->kind == KIND_DFA || !signals_fit(inputs, machine->inputs->names) ||
        !signals_fit(outputs, machine->outputs->names)) {
        document_note(
            document,
            "note: the symbols are not values of the wires on the start marker, so those are ignored");
        return true;
    }
    machine->inputs->signals = g_steal_pointer(&inputs);
    machine->outputs->signals = g_steal_pointer(&outputs);
    return true;
}
