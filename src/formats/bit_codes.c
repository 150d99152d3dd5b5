#include "formats/bit_codes.h"

#include "automata/circuit.h"

static bool read_numbers(const Alphabet *alphabet, guint64 *values)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        const char *name = alphabet->names[symbol];
        if ((name[0] == '0' && name[1]) ||
            !g_ascii_string_to_unsigned(name, 10, 0, UINT32_MAX, &values[symbol], NULL))
            return false;
    }
    return true;
}

BitCodes *bit_codes_new(const Alphabet *alphabet, uint32_t max_width)
{
    BitCodes *codes = g_new(BitCodes, 1);
    codes->codes = g_new0(char *, alphabet->size + 1);
    if (alphabet->signals && alphabet->size && alphabet->signals->bits &&
        alphabet->signals->bits <= max_width) {
        codes->width = alphabet->signals->bits;
        codes->renamed = strchr(alphabet->names[0], ' ') && !strchr(alphabet->names[0], '-');
        for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
            codes->codes[symbol] = signals_bits(alphabet->names[symbol]);
        return codes;
    }
    codes->width = alphabet_bit_width(alphabet);
    codes->renamed = !codes->width || codes->width > max_width;
    if (!codes->renamed) {
        for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
            codes->codes[symbol] = g_strdup(alphabet->names[symbol]);
        return codes;
    }
    g_autofree guint64 *values = g_new0(guint64, alphabet->size + 1);
    bool numbers = read_numbers(alphabet, values);
    uint64_t largest = 0;
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        values[symbol] = numbers ? values[symbol] : symbol;
        largest = MAX(largest, values[symbol]);
    }
    codes->width = g_bit_storage(largest);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        codes->codes[symbol] = bits_format(values[symbol], codes->width);
    return codes;
}

void bit_codes_free(BitCodes *codes)
{
    if (!codes)
        return;
    g_strfreev(codes->codes);
    g_free(codes);
}

void append_string_literal(GString *out, const char *name)
{
    g_string_append_c(out, '"');
    for (const char *at = name; *at; at++)
        if (*at == '"' || *at == '\\')
            g_string_append_printf(out, "\\%c", *at);
        else if (g_ascii_iscntrl(*at) || (*at == '?' && at > name && at[-1] == '?')) /* no trigraphs */
            g_string_append_printf(out, "\\%03o", *at);
        else
            g_string_append_c(out, *at);
    g_string_append_c(out, '"');
}
