#include "cli/conclude.h"

#include "report/pages/render.h"
#include "report/plot/plots.h"

#include <stdio.h>

bool report_conclude(const char *database, const char *experiment, GError **error)
{
    g_autoptr(Report) report = report_new(database, &(ReportChoice){.plan.experiment = experiment}, error);
    if (!report)
        return false;
    g_autoptr(GString) text = report_render_brief(report);
    printf("%s\nResults: %s ('bench report' tells more)\n", text->str, database);
    fflush(stdout);

    g_autofree char *plot_folder = plots_usual_folder(report);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) trouble = NULL;
    plots_draw(report, &(PlotOrder){plot_folder}, paths, &trouble);
    if (paths->len)
        printf("Plots:   %s/ (%u)\n", plot_folder, paths->len);
    fflush(stdout);
    if (trouble)
        fprintf(stderr, "bench: %s plots: %s\n", paths->len ? "not all" : "no", trouble->message);
    return true;
}
