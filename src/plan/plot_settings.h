#pragma once

#include "base/settings.h"

/* The keys of one entry in an experiment's `plots:` list. The choices below follow its names' order. */
const Parameter *plot_parameters(void);

typedef enum { PLOT_AXIS, PLOT_CACTUS, PLOT_CONVERGENCE, PLOT_VERSUS, PLOT_HEATMAP } PlotType;

typedef enum {
    MEASURE_SOLVED,
    MEASURE_COMPACT,
    MEASURE_EQUIVALENT,
    MEASURE_ACCURACY,
    MEASURE_ACCURATE,    /* the share of runs with an accuracy of at least 99% */
    MEASURE_CORRECTNESS, /* the share `equivalent` among solved runs */
    MEASURE_TIME,
    MEASURE_EVALUATIONS,
    MEASURE_STATES,
    MEASURES,
} Measure;

/* Each name in turn, then NULL. */
const char *plot_type_name(size_t type);
const char *measure_name(size_t measure);
const char *plot_format_name(size_t format);
