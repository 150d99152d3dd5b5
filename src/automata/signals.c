#include "automata/signals.h"

#include <string.h>

Signals *signals_new(void)
{
    return g_new0(Signals, 1);
}

Signals *signals_copy(const Signals *signals)
{
    if (!signals)
        return NULL;
    Signals *copy = g_memdup2(signals, sizeof *signals);
    copy->list = g_memdup2(signals->list, signals->count * sizeof(Signal));
    for (uint32_t i = 0; i < signals->count; i++)
        copy->list[i].name = g_strdup(signals->list[i].name);
    copy->clock = g_strdup(signals->clock);
    copy->reset = g_strdup(signals->reset);
    return copy;
}

void signals_free(Signals *signals)
{
    if (!signals)
        return;
    for (uint32_t i = 0; i < signals->count; i++)
        g_free(signals->list[i].name);
    g_free(signals->list);
    g_free(signals->clock);
    g_free(signals->reset);
    g_free(signals);
}

static void join_last_bits(Signals *signals)
{
    Signal *last = &signals->list[signals->count - 1];
    if (!g_str_has_suffix(last->name, "[0]") || *last->name == '[')
        return;
    g_autofree char *bus = g_strndup(last->name, strlen(last->name) - strlen("[0]"));
    uint32_t width = 0;
    for (; width < signals->count; width++) {
        g_autofree char *bit = g_strdup_printf("%s[%u]", bus, width);
        if ((last - width)->width != 1 || !g_str_equal((last - width)->name, bit))
            break;
    }
    if (width < 2)
        return;
    for (uint32_t bit = 0; bit < width; bit++)
        g_free(signals->list[--signals->count].name);
    signals->list[signals->count++] = (Signal){g_steal_pointer(&bus), width};
}

void signals_add(Signals *signals, const char *name, uint32_t width)
{
    signals->list = g_renew(Signal, signals->list, signals->count + 1);
    signals->list[signals->count++] = (Signal){g_strdup(name), width};
    signals->bits += width;
    join_last_bits(signals);
}

char *signals_describe(const Signals *signals)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < signals->count; i++) {
        g_string_append_printf(text, "%s%s", i ? " " : "", signals->list[i].name);
        if (signals->list[i].width > 1)
            g_string_append_printf(text, "[%u:0]", signals->list[i].width - 1);
    }
    return g_string_free(text, false);
}

char *signals_list_relevant(const Signals *signals, const char *symbol)
{
    GString *text = g_string_new(NULL);
    g_autofree char *bits = signals_bits(symbol);
    const char *at = bits;
    for (const Signal *signal = signals->list; signal < signals->list + signals->count; signal++)
        for (uint32_t bit = signal->width; bit--;)
            if (*at++ != '-')
                g_string_append_printf(text, signal->width > 1 ? "%s%s[%u]" : "%s%s", text->len ? " " : "",
                                       signal->name, bit);
    return g_string_free(g_string_append(text, text->len ? "" : "none"), false);
}

char *signals_bits(const char *symbol)
{
    char *bits = g_malloc0(strlen(symbol) + 1);
    for (char *to = bits; *symbol; symbol++)
        if (*symbol != ' ')
            *to++ = *symbol;
    return bits;
}

char *signals_respell(const char *symbol, const char *model)
{
    g_autofree char *spelled = g_strdup(model);
    for (char *to = spelled; *to; to++) {
        if (*to == ' ')
            continue;
        while (*symbol == ' ')
            symbol++;
        if (*symbol != '0' && *symbol != '1' && *symbol != '-')
            return NULL;
        *to = *to == '-' ? '-' : *symbol;
        symbol++;
    }
    return *symbol ? NULL : g_steal_pointer(&spelled);
}

bool signals_fit(const Signals *signals, char *const *symbols)
{
    if (!*symbols || !signals->bits)
        return !*symbols || !symbols[1];
    for (char *const *symbol = symbols; *symbol; symbol++) {
        uint32_t bits = 0;
        for (const char *at = *symbol, *model = *symbols; *at || *model; at++, model++) {
            bool is_level = (*at == '0' || *at == '1') && (*model == '0' || *model == '1');
            if (!is_level && (*at != *model || (*at != ' ' && *at != '-')))
                return false;
            bits += *at != ' ';
        }
        if (bits != signals->bits)
            return false;
    }
    return true;
}
