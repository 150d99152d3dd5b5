#include "formats/csv/bit_columns.h"

#include "formats/csv/header.h"

static Signals *signals_of(const Columns *columns, Role role, const Alphabet *alphabet)
{
    g_autoptr(Signals) signals = signals_new();
    const char *cells = alphabet->size ? alphabet->names[0] : "";
    for (uint32_t part = 0; part <= columns->further[role].count; part++) {
        size_t width = next_field(&cells).length;
        if (!width || width > SIGNALS_MAX_BITS - signals->bits)
            return NULL;
        signals_add(signals, columns->names[columns_part(columns, role, part)], width);
    }
    bool bits = !strchr(alphabet->names[0], '-') && signals_fit(signals, alphabet->names);
    return bits ? g_steal_pointer(&signals) : NULL;
}

static bool is_usual(const Columns *columns, Role role, Role called)
{
    return !columns->further[role].count &&
           header_rank(columns_name(columns, columns->column[role]), called) == 0;
}

void bit_columns_name_signals(const Columns *columns, Sample *sample)
{
    if (sample->kind == KIND_DFA || !columns_have(columns, COLUMN_OUTPUT) ||
        (is_usual(columns, COLUMN_SYMBOL, COLUMN_INPUT) && is_usual(columns, COLUMN_OUTPUT, COLUMN_OUTPUT)))
        return;
    g_autoptr(Signals) inputs = signals_of(columns, COLUMN_SYMBOL, sample->inputs);
    g_autoptr(Signals) outputs = signals_of(columns, COLUMN_OUTPUT, sample->outputs);
    if (inputs && outputs) {
        sample->inputs->signals = g_steal_pointer(&inputs);
        sample->outputs->signals = g_steal_pointer(&outputs);
    }
}
