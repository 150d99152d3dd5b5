#include "plan/plot_settings.h"

const char *plot_type_name(size_t type)
{
    static const char *const names[] = {"axis", "cactus", "convergence", "versus", "heatmap", NULL};
    return names[type];
}

const char *measure_name(size_t measure)
{
    static const char *const names[] = {"solved",      "compact", "equivalent",  "accuracy", "accurate",
                                        "correctness", "time",    "evaluations", "states",   NULL};
    return names[measure];
}

const char *plot_format_name(size_t format)
{
    static const char *const names[] = {"png", "pdf", "svg", NULL};
    return names[format];
}

const Parameter *plot_parameters(void)
{
    static const Parameter table[] = {
        {"type", PARAMETER_CHOICE, "axis", "the kind of plot", .choice = plot_type_name},
        {"measure", PARAMETER_CHOICE, "auto", "what is plotted; auto is solved, or time for versus",
         .choice = measure_name},
        {"x", PARAMETER_TEXT, "auto",
         "the horizontal axis: states, sequences, length, target, a setting, ..."},
        {"y", PARAMETER_TEXT, "auto", "a heat map's vertical axis"},
        {"only", PARAMETER_TEXT, "", "the runs to plot, as KEY=VALUE between commas"},
        {"name", PARAMETER_TEXT, "auto", "the file's name without its extension"},
        {"title", PARAMETER_TEXT, "auto", "the heading; empty for none"},
        {"format", PARAMETER_CHOICE, "png", "the file's format", .choice = plot_format_name},
        {"width", PARAMETER_REAL, "auto", "in centimetres", 5, 100},
        {"height", PARAMETER_REAL, "auto", "in centimetres", 4, 100},
        {NULL},
    };
    return table;
}
