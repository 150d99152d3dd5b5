#include "plan/plot_settings.h"

#include "base/error.h"
#include "base/suggest.h"

const char *plot_type_name(size_t type)
{
    static const char *const names[] = {"axis",     "cactus", "convergence", "versus", "heatmap",
                                        "progress", "box",    "ranks",       NULL};
    return names[type];
}

const char *measure_name(size_t measure)
{
    static const char *const names[] = {"solved",      "compact",     "equivalent",    "accuracy",
                                        "accurate",    "correctness", "bcr",           "bcr99",
                                        "sensitivity", "specificity", "step_accuracy", "time",
                                        "evaluations", "states",      "errors",        NULL};
    return names[measure];
}

const char *plot_format_name(size_t format)
{
    static const char *const names[] = {"png", "pdf", "svg", NULL};
    return names[format];
}

static const char *legend_name(size_t place)
{
    static const char *const names[] = {"below",     "above",       "right",        "none", "top-left",
                                        "top-right", "bottom-left", "bottom-right", NULL};
    return names[place];
}

static const char *scale_name(size_t scale)
{
    static const char *const names[] = {"linear", "log", NULL};
    return names[scale];
}

const Parameter *plot_parameters(void)
{
    static const Parameter table[] = {
        {"type", PARAMETER_CHOICE, "axis", "the kind of plot", .choice = plot_type_name},
        {"measure", PARAMETER_CHOICE, "auto",
         "what is plotted; auto is solved, time for versus and box, states for progress",
         .choice = measure_name},
        {"x", PARAMETER_TEXT, "auto",
         "the horizontal axis: states, sequences, length, target, a setting, ..."},
        {"y", PARAMETER_TEXT, "auto", "a heat map's vertical axis"},
        {"panels", PARAMETER_TEXT, "auto", "an axis with a panel for each value, or none"},
        {"pool", PARAMETER_TEXT, "", "axes to average over and not to split by, between commas"},
        {"only", PARAMETER_TEXT, "", "the runs to plot, as KEY=VALUE between commas"},
        {"name", PARAMETER_TEXT, "auto", "the file's name without its extension"},
        {"title", PARAMETER_TEXT, "auto", "the heading; empty for none"},
        {"subtitle", PARAMETER_TEXT, "",
         "a line below the heading; auto states the budget and what marks mean"},
        {"x_title", PARAMETER_TEXT, "auto", "the horizontal axis's title; empty for none"},
        {"y_title", PARAMETER_TEXT, "auto", "the vertical axis's title; empty for none"},
        {"x_scale", PARAMETER_CHOICE, "auto", "the horizontal axis's scale", .choice = scale_name},
        {"y_scale", PARAMETER_CHOICE, "auto", "the vertical axis's scale", .choice = scale_name},
        {"legend", PARAMETER_CHOICE, "auto", "where the legend stands; auto is below", .choice = legend_name},
        {"font", PARAMETER_TEXT, "sans", "the font's family, such as serif or Times"},
        {"font_size", PARAMETER_REAL, "auto", "in points; auto is 9, or 8 up to a width of 10 cm", 4, 36},
        {"format", PARAMETER_CHOICE, "png", "the file's format", .choice = plot_format_name},
        {"width", PARAMETER_REAL, "auto", "in centimetres", 5, 100},
        {"height", PARAMETER_REAL, "auto", "in centimetres", 2, 100},
        {NULL},
    };
    return table;
}

bool plot_check_settings(const Settings *settings, const char **key, GError **error)
{
    static const char *const ignored[][9] = {
        [PLOT_AXIS] = {"y"},
        [PLOT_CACTUS] = {"y", "pool"},
        [PLOT_CONVERGENCE] = {"y", "pool", "measure"},
        [PLOT_VERSUS] = {"y", "pool", "x", "panels", "legend"},
        [PLOT_HEATMAP] = {"pool", "panels", "legend", "x_scale", "y_scale"},
        [PLOT_PROGRESS] = {"y", "pool"},
        [PLOT_BOX] = {"y", "pool", "x_scale"},
        [PLOT_RANKS] = {"y", "pool", "x", "panels", "legend", "x_scale", "y_scale", "y_title"},
    };
    PlotType type = settings_choice(settings, "type");
    for (const char *const *name = ignored[type]; *name; name++) {
        if (g_str_equal(settings_text(settings, *name),
                        parameter_find(plot_parameters(), *name, NULL)->default_value))
            continue;
        if (key)
            *key = *name;
        const char *hint = g_str_equal(*name, "measure") ? "; type 'progress' shows states or errors"
                           : g_str_equal(*name, "y") && type == PLOT_AXIS
                               ? "; 'measure' is what it plots, and 'panels' takes a second axis"
                               : "";
        return fail(error, "'%s' does not apply to a plot of type '%s'%s", *name, plot_type_name(type), hint);
    }
    if (key)
        *key = "font";
    return g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9 -]*\\z", settings_text(settings, "font"), 0, 0) ||
           fail(error,
                "font: a family's name has letters, digits, blanks and hyphens; 'font_size' sets the size");
}

bool measure_find(const char *name, Measure *measure, GError **error)
{
    size_t position = MEASURE_SOLVED;
    bool found = name_find(measure_name, "measure", name, &position, error);
    *measure = position;
    return found;
}

bool table_name_parse(const char *name, TableName *table, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(name, "-by-", 2);
    if (g_strv_length(parts) != 2 || !*parts[1])
        return fail(error, "'%s' is not of the form MEASURE-by-ROWS or MEASURE-by-ROWS-and-COLUMNS", name);
    table->axes = g_strsplit(parts[1], "-and-", 2);
    return measure_find(parts[0], &table->measure, error);
}

void table_name_clear(TableName *table)
{
    g_strfreev(table->axes);
}
