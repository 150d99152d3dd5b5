#pragma once

#include <glib.h>
#include <stdbool.h>

/* What `bench run` ends with: prints the comparison of the experiment's latest plan, and draws its plots into
 * their usual folder. Plots that cannot be drawn, as without gnuplot, cost a message on standard error and
 * are no failure. */
bool report_conclude(const char *database, const char *experiment, GError **error);
