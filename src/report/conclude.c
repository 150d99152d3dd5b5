#include "report/conclude.h"

bool report_conclude(G_GNUC_UNUSED const char *database, G_GNUC_UNUSED const char *plot_folder,
                     G_GNUC_UNUSED GError **error)
{
    return true;
}
