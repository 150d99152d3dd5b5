#include "report/statistics/group.h"

#include "automata/draw_sample.h"
#include "report/axes.h"

static void group_free(void *data)
{
    Group *group = data;
    g_strfreev(group->values);
    g_array_unref(group->rows);
    g_free(group->unit);
    g_free(group);
}

static int compare_groups(const void *a, const void *b)
{
    char **left = (*(Group *const *)a)->values, **right = (*(Group *const *)b)->values;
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

static Group *group_for(const Matching *matching, const Bout *bout, const char *const *axes, AxisReader read,
                        GHashTable *known, GPtrArray *groups)
{
    g_auto(GStrv) values = g_new0(char *, g_strv_length((char **)axes) + 1);
    for (size_t i = 0; axes[i]; i++)
        values[i] = read(plan_cell(matching->results->plan, bout->cell), bout, axes, i);
    Group *group = g_hash_table_lookup(known, values);
    if (!group) {
        group = g_new(Group, 1);
        *group = (Group){matching, g_steal_pointer(&values), g_array_new(false, false, sizeof(uint32_t))};
        g_hash_table_insert(known, group->values, group);
        g_ptr_array_add(groups, group);
    }
    return group;
}

bool cell_is_drawn_by_chance(const Cell *cell)
{
    const Settings *samples = cell->sampling->settings;
    size_t design = settings_choice(samples, "design");
    bool is_fixed =
        design == DESIGN_CHARACTERISTIC || (design == DESIGN_COVER && settings_is_auto(samples, "length"));
    return cell->family->source.facts.states && (!is_fixed || settings_real(samples, "noise") > 0);
}

static void find_units(Group *group)
{
    guint rows = group->rows->len;
    bool has_one_target = group_bout(group, 0)->target == group_bout(group, rows - 1)->target;
    group->unit = g_new0(uint32_t, rows);
    group->targets = group->units = 1;
    for (guint i = 1; i < rows; i++) {
        const Bout *bout = group_bout(group, i), *before = group_bout(group, i - 1);
        group->targets += bout->target != before->target;
        group->units +=
            has_one_target
                ? bout->cell != before->cell &&
                      cell_is_drawn_by_chance(plan_cell(group->matching->results->plan, bout->cell))
                : bout->target != before->target;
        group->unit[i] = group->units - 1;
    }
}

static char *read_plainly(const Cell *cell, const Bout *bout, const char *const *axes, size_t position)
{
    return bout_axis(cell, bout->number, bout->repeat, axes[position]);
}

GPtrArray *groups_by(const Matching *matching, const char *const *axes)
{
    return groups_by_reader(matching, axes, read_plainly);
}

GPtrArray *groups_by_reader(const Matching *matching, const char *const *axes, AxisReader read)
{
    bool is_fine = false;
    for (size_t i = 0; axes[i]; i++)
        is_fine |= axis_is_of_bouts(axes[i]);
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_values, (GEqualFunc)g_strv_equal);
    g_autofree Group **of_cell = g_new0(Group *, matching->results->plan->cells->len);
    for (uint32_t row = 0; row < matching->rows; row++) {
        const Bout *bout = matching_bout(matching, row);
        if (is_fine || !of_cell[bout->cell])
            of_cell[bout->cell] = group_for(matching, bout, axes, read, known, groups);
        g_array_append_val(of_cell[bout->cell]->rows, row);
    }
    for (guint i = 0; i < groups->len; i++)
        find_units(groups->pdata[i]);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

bool groups_agree(const Group *a, const Group *b, guint axes)
{
    for (guint i = 0; i < axes; i++)
        if (!g_str_equal(a->values[i], b->values[i]))
            return false;
    return true;
}

GPtrArray *groups_values(const GPtrArray *groups, guint axis)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *values = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        char *value = ((const Group *)groups->pdata[i])->values[axis];
        if (g_hash_table_add(seen, value))
            g_ptr_array_add(values, value);
    }
    axis_sort_values(values);
    return values;
}
