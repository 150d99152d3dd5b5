#pragma once

#include "base/settings.h"

/* What an experiment asks to be shown. */

/* The keys of one entry in its `plots:` list. The choices below follow its names' order. */
const Parameter *plot_parameters(void);

/* Fails if a key is set that the plot's type would ignore, and then names it in `*key`, which is optional. */
bool plot_check_settings(const Settings *settings, const char **key, GError **error);

typedef enum {
    PLOT_AXIS,
    PLOT_CACTUS,
    PLOT_CONVERGENCE,
    PLOT_VERSUS,
    PLOT_HEATMAP,
    PLOT_PROGRESS,
    PLOT_BOX,
    PLOT_RANKS,
} PlotType;

typedef enum {
    LEGEND_BELOW,
    LEGEND_ABOVE,
    LEGEND_RIGHT,
    LEGEND_NONE,
    /* Inside the graph. */
    LEGEND_TOP_LEFT,
    LEGEND_TOP_RIGHT,
    LEGEND_BOTTOM_LEFT,
    LEGEND_BOTTOM_RIGHT,
} LegendPlace;

typedef enum {
    MEASURE_SOLVED,
    MEASURE_COMPACT,
    MEASURE_EQUIVALENT,
    MEASURE_ACCURACY,
    MEASURE_ACCURATE,    /* the share of runs with an accuracy of at least 99% */
    MEASURE_CORRECTNESS, /* the share `equivalent` among solved runs */
    MEASURE_BCR,
    MEASURE_BCR99, /* the share of runs with a BCR of at least 99% */
    MEASURE_SENSITIVITY,
    MEASURE_SPECIFICITY,
    MEASURE_STEP_ACCURACY,
    MEASURE_TIME,
    MEASURE_EVALUATIONS,
    MEASURE_STATES,
    MEASURE_ERRORS,
    MEASURES,
} Measure;

/* Each name in turn, then NULL. */
const char *plot_type_name(size_t type);
const char *measure_name(size_t measure);
const char *plot_format_name(size_t format);

/* MEASURE-by-ROWS, or MEASURE-by-ROWS-and-COLUMNS. */
typedef struct {
    Measure measure;
    char **axes; /* one or two, then NULL */
} TableName;

bool table_name_parse(const char *name, TableName *table, GError **error);
void table_name_clear(TableName *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableName, table_name_clear)

/* The measure called `name`; solved for NULL. */
bool measure_find(const char *name, Measure *measure, GError **error);
