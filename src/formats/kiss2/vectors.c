#include "formats/kiss2/vectors.h"

#include "base/error.h"

#include <string.h>

enum { MAX_PAIRED_CUBES = 512 };

static int compare_cubes(const void *left, const void *right)
{
    const Cube *a = left, *b = right;
    if (a->fixed != b->fixed)
        return a->fixed > b->fixed ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static void sort_distinct(GArray *cubes)
{
    g_array_sort(cubes, compare_cubes);
    Cube *all = (Cube *)cubes->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cubes->len; i++)
        if (!kept || compare_cubes(&all[kept - 1], &all[i]))
            all[kept++] = all[i];
    g_array_set_size(cubes, kept);
}

static Cube intersect(Cube a, Cube b)
{
    return (Cube){a.fixed | b.fixed, a.value | b.value};
}

/* Makes some chosen cube lie within `wanted`: one that does already, else by narrowing one, else a new one.
 */
static void cover(GArray *chosen, Cube wanted)
{
    Cube *narrowable = NULL;
    for (uint32_t i = 0; i < chosen->len; i++) {
        Cube *cube = &g_array_index(chosen, Cube, i);
        if (!cubes_meet(*cube, wanted))
            continue;
        if (!(wanted.fixed & ~cube->fixed))
            return;
        narrowable = narrowable ? narrowable : cube;
    }
    if (narrowable)
        *narrowable = intersect(*narrowable, wanted);
    else
        g_array_append_val(chosen, wanted);
}

static void cover_all(GArray *chosen, const GArray *wanted)
{
    const Cube *cubes = (const Cube *)wanted->data;
    for (uint32_t i = 0; i < wanted->len; i++) {
        for (uint32_t j = 0; j < i && wanted->len <= MAX_PAIRED_CUBES; j++)
            if (cubes_meet(cubes[i], cubes[j]))
                cover(chosen, intersect(cubes[i], cubes[j]));
        cover(chosen, cubes[i]);
    }
}

static bool add_named_vectors(const Kiss2Table *table, GArray *chosen, GError **error)
{
    g_autofree const char **codes = (const char **)g_hash_table_get_keys_as_array(table->input_names, NULL);
    for (const char **code = codes; *code; code++) {
        if (strlen(*code) != table->circuit->input_bits || strspn(*code, "01") != table->circuit->input_bits)
            return fail_at(error, table->circuit->file, 0,
                           "a comment names the input '%s', which is no vector of %u bits", *code,
                           table->circuit->input_bits);
        g_array_append_vals(chosen,
                            &(Cube){circuit_all_bits(table->circuit), g_ascii_strtoull(*code, NULL, 2)}, 1);
    }
    return true;
}

GArray *kiss2_vectors(const Kiss2Table *table, GError **error)
{
    g_autoptr(GArray) vectors = g_array_new(false, false, sizeof(uint64_t));
    if (table->circuit->input_bits <= CIRCUIT_NARROW_BITS && !g_hash_table_size(table->input_names)) {
        for (uint64_t vector = 0; vector <= circuit_all_bits(table->circuit); vector++)
            g_array_append_val(vectors, vector);
        return g_steal_pointer(&vectors);
    }

    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(Cube));
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(Cube));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < table->circuit->rows->len; i++) {
        const CircuitRow *row = circuit_row(table->circuit, i);
        if (row->to != NONE && row->input.fixed != circuit_all_bits(table->circuit))
            g_array_append_val(open, row->input);
        else if (row->to != NONE && g_hash_table_add(seen, (void *)&row->input.value))
            g_array_append_val(chosen, row->input);
    }
    if (open->len > KISS2_MAX_WIDE_ROWS) {
        fail_at(error, table->circuit->file, 0,
                "%u rows have '-' among their %u input bits; above %d bits the limit is %d", open->len,
                table->circuit->input_bits, CIRCUIT_NARROW_BITS, KISS2_MAX_WIDE_ROWS);
        return NULL;
    }
    if (!add_named_vectors(table, chosen, error))
        return NULL;
    /* Sorted, so that the order of the rows does not change the alphabet. */
    sort_distinct(open);
    cover_all(chosen, open);
    for (uint32_t i = 0; i < chosen->len; i++)
        g_array_index(chosen, Cube, i).fixed = circuit_all_bits(table->circuit);
    sort_distinct(chosen);
    for (uint32_t i = 0; i < chosen->len; i++)
        g_array_append_val(vectors, g_array_index(chosen, Cube, i).value);
    return g_steal_pointer(&vectors);
}
