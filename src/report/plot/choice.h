#pragma once

#include "report/statistics/matching.h"

/* The Settings of each plot: those of the plan's `plots:` section if it has one, else defaults that follow
 * from its axes. */
GPtrArray *plots_chosen(const Matching *matching, GError **error);
