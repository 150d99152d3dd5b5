#include "base/descendants.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_children(pid_t parent, GArray *processes)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(tasks, thread, "children", NULL);
        g_autofree char *list = NULL;
        g_file_get_contents(path, &list, NULL, NULL);
        pid_t child = 0;
        for (char *at = list; at && (child = (pid_t)strtol(at, &at, 10)) > 0;)
            g_array_append_val(processes, child);
    }
}

static GArray *descendants_of(pid_t root)
{
    GArray *processes = g_array_new(FALSE, FALSE, sizeof(pid_t));
    add_children(root, processes);
    for (guint i = 0; i < processes->len; i++)
        add_children(g_array_index(processes, pid_t, i), processes);
    return processes;
}

uint64_t descendants_resident_bytes(pid_t root)
{
    g_autoptr(GArray) processes = descendants_of(root);
    uint64_t pages = 0;
    for (guint i = 0; i < processes->len; i++) {
        g_autofree char *path = g_strdup_printf("/proc/%d/statm", g_array_index(processes, pid_t, i));
        g_autofree char *sizes = NULL;
        if (g_file_get_contents(path, &sizes, NULL, NULL) && strchr(sizes, ' '))
            pages += strtoull(strchr(sizes, ' '), NULL, 10);
    }
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

void descendants_kill(void)
{
    do {
        g_autoptr(GArray) processes = descendants_of(getpid());
        for (guint i = 0; i < processes->len; i++)
            kill(g_array_index(processes, pid_t, i), SIGKILL);
    } while (wait(NULL) > 0);
}
