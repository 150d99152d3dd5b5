#include "formats/drawing/key.h"

#include "automata/signals.h"
#include "formats/drawing/patterns.h"

#include <string.h>

enum {
    MOST_LETTERS_OF_A_WORD = 6,
    FEWEST_LETTERS_IN_SENTENCE = 3,
    MOST_OVER = 4 /* characters that are not worth an entry in the key */
};

/* Keeps the first letters of each word, and one of each run of separators: "c1_ConClo_Emp". */
static void clip_words(GString *out, const char *name, uint32_t letters)
{
    g_string_truncate(out, 0);
    gunichar previous = 0;
    for (uint32_t in_word = 0; *name; name = g_utf8_next_char(name)) {
        gunichar character = g_utf8_get_char(name);
        bool starts_word = g_unichar_isupper(character) && g_unichar_islower(previous);
        in_word = !g_unichar_isalpha(character) ? 0 : starts_word ? 1 : in_word + 1;
        if (g_unichar_isalnum(character) ? in_word <= letters : character != previous)
            g_string_append_unichar(out, character);
        previous = character;
    }
}

static void shorten(GString *out, const char *name, uint32_t longest)
{
    /* A sentence is better cut off than made into initials. */
    bool sentence = strchr(name, ' ');
    for (uint32_t letters = MOST_LETTERS_OF_A_WORD; letters >= (sentence ? FEWEST_LETTERS_IN_SENTENCE : 1);
         letters--) {
        clip_words(out, name, letters);
        if (g_utf8_strlen(out->str, -1) <= longest)
            return;
    }
    if (g_utf8_strlen(out->str, -1) > longest + (sentence ? 0 : 2 * MOST_OVER))
        g_string_append_c(g_string_truncate(out, g_utf8_offset_to_pointer(out->str, longest) - out->str),
                          '~');
}

static void space_signals(GString *out, const Signals *signals, const char *name)
{
    g_autofree char *bits = signals_bits(name);
    if (strlen(bits) != signals->bits)
        return;
    g_string_truncate(out, 0);
    for (uint32_t i = 0, first = 0; i < signals->count; first += signals->list[i++].width)
        g_string_append_len(g_string_append(out, i ? " " : ""), bits + first, signals->list[i].width);
}

/* `taken` has every name in use, with how often it was wanted again. */
static char *explain(SymbolKey *key, GHashTable *taken, GString *name, const GPtrArray *meanings)
{
    for (void *wanted, *times; g_hash_table_lookup_extended(taken, name->str, &wanted, &times);) {
        g_hash_table_insert(taken, wanted, GUINT_TO_POINTER(GPOINTER_TO_UINT(times) + 1));
        g_string_append_printf(name, "#%u", GPOINTER_TO_UINT(times) + 2);
    }
    char *shown = g_string_chunk_insert(key->text, name->str);
    g_hash_table_insert(taken, shown, NULL);
    char **entry = g_new0(char *, meanings->len + 2);
    entry[0] = shown;
    memcpy(entry + 1, meanings->pdata, meanings->len * sizeof *entry);
    g_ptr_array_add(key->entries, entry);
    return shown;
}

/* `alike` is by symbol: the next one that shares its name, or NONE. */
static char **name_symbols(SymbolKey *key, GHashTable *taken, const Alphabet *alphabet, const uint32_t *alike,
                           uint32_t longest)
{
    char **shown = g_new(char *, alphabet->size + 1);
    memcpy(shown, alphabet->names, alphabet->size * sizeof *shown);
    bool bits = patterns_are_bits(alphabet);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++) {
        if (!shown[symbol])
            continue;
        g_autoptr(GString) name = g_string_new(shown[symbol]);
        g_autoptr(GPtrArray) meanings = g_ptr_array_new();
        for (uint32_t member = symbol; member != NONE; member = alike[member]) {
            g_ptr_array_add(meanings, alphabet->names[member]);
            shown[member] = NULL;
        }
        bool is_long = !bits && g_utf8_strlen(name->str, -1) - MOST_OVER > longest;
        if (alphabet->signals)
            space_signals(name, alphabet->signals, alphabet->names[symbol]);
        if (is_long)
            shorten(name, alphabet->names[symbol], longest);
        if (meanings->len > 1)
            g_string_append(name, "…");
        shown[symbol] = is_long || meanings->len > 1 ? explain(key, taken, name, meanings)
                                                     : g_string_chunk_insert(key->text, name->str);
    }
    return shown;
}

/* Links the inputs that lead every state to the same state with the same output. */
static void link_alike(const Machine *machine, uint32_t *alike)
{
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t input = 0; input < machine->inputs->size; input++) {
        uint32_t *column = g_new(uint32_t, 2 * (size_t)machine->states), *cell = column;
        for (uint32_t state = 0; state < machine->states; state++) {
            *cell++ = machine->next[machine_transition(machine, state, input)];
            *cell++ = machine_step_output(machine, machine_transition(machine, state, input));
        }
        GBytes *bytes = g_bytes_new_take(column, (cell - column) * sizeof *column);
        uint32_t *link = g_hash_table_lookup(latest, bytes);
        if (link)
            *link = input;
        g_hash_table_insert(latest, bytes, &alike[input]);
    }
}

SymbolKey *symbol_key_new(const Machine *machine, uint32_t longest, bool grouping)
{
    SymbolKey *key = g_new(SymbolKey, 1);
    *key = (SymbolKey){.entries = g_ptr_array_new_with_free_func(g_free), .text = g_string_chunk_new(1024)};
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t input = 0; input < machine->inputs->size; input++)
        g_hash_table_insert(taken, machine->inputs->names[input], NULL);
    for (uint32_t output = 0; output < machine->outputs->size; output++)
        g_hash_table_insert(taken, machine->outputs->names[output], NULL);
    g_autofree uint32_t *alike = new_nones(machine->inputs->size), *apart = new_nones(machine->outputs->size);
    if (grouping)
        link_alike(machine, alike);
    key->inputs = name_symbols(key, taken, machine->inputs, alike, longest);
    key->outputs = name_symbols(key, taken, machine->outputs, apart, longest);
    return key;
}

void symbol_key_drop(SymbolKey *key, uint32_t output)
{
    for (uint32_t i = key->entries->len; i--;)
        if (*(char **)key->entries->pdata[i] == key->outputs[output])
            g_ptr_array_remove_index(key->entries, i);
}

void symbol_key_free(SymbolKey *key)
{
    g_free(key->inputs);
    g_free(key->outputs);
    g_ptr_array_unref(key->entries);
    g_string_chunk_free(key->text);
    g_free(key);
}
