#pragma once

#include "report/report.h"

typedef struct {
    const char *folder;
    const char *format;             /* NULL for each plot's own */
    const char *const *assignments; /* if not NULL, one plot with these "KEY=VALUE" settings is all */
    const char *const *for_each;    /* more of them, for every plot that they apply to; or NULL */
} PlotOrder;

/* plots/NAME. The caller frees it. */
char *plots_usual_folder(const Report *report);

/* Draws the report's plots, and appends the pictures' paths to `paths`. A default plot that does not suit the
 * runs is left out. One that was asked for is an error, but the others are drawn all the same. */
bool plots_draw(const Report *report, const PlotOrder *order, GPtrArray *paths, GError **error);

/* Appends the same plots to an array of Picture. */
bool plots_embed(const Report *report, GArray *pictures, GError **error);
