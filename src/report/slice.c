#include "report/slice.h"

#include "report/axes.h"

static void slice_free(void *data)
{
    Slice *slice = data;
    g_strfreev(slice->values);
    g_array_unref(slice->rows);
    g_free(slice);
}

static int compare_slices(const void *a, const void *b)
{
    char **left = (*(Slice *const *)a)->values, **right = (*(Slice *const *)b)->values;
    int order = 0;
    for (size_t i = 0; !order && left[i]; i++)
        order = axis_compare_values(left[i], right[i]);
    return order;
}

static guint hash_values(const void *values)
{
    guint hash = 0;
    for (char *const *value = values; *value; value++)
        hash = hash * 31 + g_str_hash(*value);
    return hash;
}

static Slice *slice_for(const Matching *matching, const Bout *bout, const char *const *axes, GHashTable *known,
                        GPtrArray *slices)
{
    g_auto(GStrv) values = g_new0(char *, g_strv_length((char **)axes) + 1);
    for (size_t i = 0; axes[i]; i++)
        values[i] = axis_value_of_bout(matching->results, bout, axes[i]);
    Slice *slice = g_hash_table_lookup(known, values);
    if (!slice) {
        slice = g_new(Slice, 1);
        *slice = (Slice){matching, g_steal_pointer(&values), g_array_new(false, false, sizeof(uint32_t))};
        g_hash_table_insert(known, slice->values, slice);
        g_ptr_array_add(slices, slice);
    }
    return slice;
}

GPtrArray *slices_by(const Matching *matching, const char *const *axes)
{
    bool is_fine = false;
    for (size_t i = 0; axes[i]; i++)
        is_fine |= axis_is_finer_than_cells(axes[i]);
    GPtrArray *slices = g_ptr_array_new_with_free_func(slice_free);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_values, (GEqualFunc)g_strv_equal);
    g_autofree Slice **of_cell = g_new0(Slice *, matching->results->cells->len);
    for (uint32_t row = 0; row < matching->rows; row++) {
        const Bout *bout = matching_bout(matching, row);
        if (is_fine || !of_cell[bout->cell])
            of_cell[bout->cell] = slice_for(matching, bout, axes, known, slices);
        g_array_append_val(of_cell[bout->cell]->rows, row);
    }
    g_ptr_array_sort(slices, compare_slices);
    return slices;
}

bool slice_starts_target(const Slice *slice, guint position)
{
    return !position || matching_bout(slice->matching, slice_row(slice, position))->target !=
                            matching_bout(slice->matching, slice_row(slice, position - 1))->target;
}

guint slice_targets(const Slice *slice)
{
    guint targets = 0;
    for (guint i = 0; i < slice->rows->len; i++)
        targets += slice_starts_target(slice, i);
    return targets;
}

GPtrArray *slices_values(const GPtrArray *slices, guint axis)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *values = g_ptr_array_new();
    for (guint i = 0; i < slices->len; i++) {
        char *value = ((const Slice *)slices->pdata[i])->values[axis];
        if (g_hash_table_add(seen, value))
            g_ptr_array_add(values, value);
    }
    axis_sort_values(values);
    return values;
}
