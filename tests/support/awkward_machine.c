#include "support/awkward_machine.h"

static const char *const pieces[] = {
    "a",
    "b",
    "0",
    "1",
    "10",
    " ",
    "/",
    " / ",
    "\"",
    "\\",
    "\\n",
    ",",
    "é",
    "日本",
    "|",
    " | ",
    "{",
    "}",
    "<br/>",
    "->",
    "&",
    "&amp;",
    "&#47;",
    "#",
    "?",
    "?\?/",
    "*",
    "-",
    "*/",
    "\n",
    "\t",
    "\r",
    "%s",
    "node",
    "SYN / SYN/ACK",
    "fin: 1:2 path: ",
    "__start0",
};

static char *awkward_name(Random *random)
{
    GString *name = g_string_new(NULL);
    for (uint32_t count = random_below(random, 4); count--;)
        g_string_append(name, pieces[random_below(random, G_N_ELEMENTS(pieces))]);
    return g_string_free(name, false);
}

static char *bit_string(Random *random, uint32_t width)
{
    char *bits = g_malloc0(width + 1);
    while (width--)
        bits[width] = "01"[random_below(random, 2)];
    return bits;
}

static Alphabet *awkward_alphabet(Random *random)
{
    static const uint32_t widths[] = {1, 2, 3, 13, 64, 70};
    uint32_t style = random_below(random, 4), width = widths[random_below(random, G_N_ELEMENTS(widths))];
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t count = 1 + random_below(random, 5); count--;)
        g_hash_table_add(names, style == 0   ? bit_string(random, width)
                                : style == 1 ? g_strdup_printf("%u", random_below(random, 20))
                                             : awkward_name(random));
    guint size;
    g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(names, &size);
    return alphabet_new(list, size, NULL);
}

Machine *awkward_machine(Random *random)
{
    Kind kind = random_below(random, 3);
    g_autoptr(Alphabet) inputs = awkward_alphabet(random);
    g_autoptr(Alphabet) outputs = kind == KIND_DFA ? alphabet_numbered(2) : awkward_alphabet(random);
    Machine *machine = machine_new(kind, 1 + random_below(random, 8), inputs, outputs);
    machine->initial = random_below(random, machine->states);
    double defined = random_chance(random, 0.5) ? 1 : 0.7;
    if (random_chance(random, 0.5))
        machine->support = g_new0(uint32_t, machine_transitions(machine));
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        if (!random_chance(random, defined))
            continue;
        machine->next[transition] = random_below(random, machine->states);
        if (machine->support)
            machine->support[transition] = random_below(random, 1000);
    }
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        if ((kind != KIND_MEALY || machine->next[slot] != NONE) && random_chance(random, defined))
            machine->output[slot] = random_below(random, outputs->size);
    if (random_chance(random, 0.5)) {
        machine->names = g_new0(char *, machine->states + 1);
        for (uint32_t state = 0; state < machine->states; state++)
            machine->names[state] = awkward_name(random);
    }
    return machine;
}
