#pragma once

#include <glib.h>
#include <stdbool.h>

/* What `bench run` ends with: prints the comparison of the database's latest plan, and draws its plots into
 * `plot_folder`. Plots that cannot be drawn, as without gnuplot, cost a message on standard error and are no
 * failure. */
bool report_conclude(const char *database, const char *plot_folder, GError **error);
