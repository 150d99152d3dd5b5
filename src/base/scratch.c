#include "base/scratch.h"

#include <ftw.h>
#include <stdio.h>

enum { MOST_OPEN_FOLDERS = 16 };

Scratch scratch_new(GError **error)
{
    return g_dir_make_tmp("fsmbench-XXXXXX", error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

void scratch_free(Scratch scratch)
{
    scratch_remove(scratch);
    g_free(scratch);
}
