#include "base/cores.h"

#include <glib.h>
#include <sched.h>
#include <stdbool.h>
#include <string.h>

/* The kernel refuses a mask with fewer bits than it has processors, and allows no more than this. */
enum { MOST_PROCESSORS = 8192 };

/* Empty if there is no such file. */
static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Rounded down, since runs that share a core would each seem slower. No quota is written "max" or -1. */
static uint32_t own_quota(const char *folder, bool version_2)
{
    g_autofree char *quota = read_text(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us");
    g_autofree char *period = version_2 ? NULL : read_text(folder, "cpu.cfs_period_us");
    char *rest;
    int64_t allowed = g_ascii_strtoll(quota, &rest, 10),
            every = g_ascii_strtoll(period ? period : rest, NULL, 10);
    return allowed > 0 && every > 0 ? (uint32_t)CLAMP(allowed / every, 1, UINT32_MAX) : UINT32_MAX;
}

static bool lists_cpu(const char *controllers)
{
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, "cpu");
}

/* `mount` is a line of mountinfo: ID PARENT DEVICE ROOT POINT OPTIONS... - TYPE SOURCE CONTROLLERS. */
static uint32_t quota_in_mount(const char *mount, const char *group, bool version_2)
{
    g_auto(GStrv) fields = g_strsplit(mount, " ", -1);
    guint count = g_strv_length(fields);
    if (count < 10 || !g_str_equal(fields[count - 3], version_2 ? "cgroup2" : "cgroup") ||
        (!version_2 && !lists_cpu(fields[count - 1])))
        return UINT32_MAX;
    /* A container often sees only the part of the tree from its own group down. */
    g_autofree char *root = g_strcompress(fields[3]), *point = g_strcompress(fields[4]);
    size_t hidden = g_str_equal(root, "/") ? 0 : strlen(root);
    if (strncmp(group, root, hidden) != 0 || (group[hidden] && group[hidden] != '/'))
        return UINT32_MAX;
    g_autofree char *folder = g_strconcat(point, group + hidden, "/", NULL);
    uint32_t lowest = UINT32_MAX;
    for (char *slash; (slash = strrchr(folder + strlen(point), '/'));) {
        *slash = '\0';
        uint32_t quota = own_quota(folder, version_2);
        lowest = MIN(lowest, quota);
    }
    return lowest;
}

uint32_t cores_in_quota(const char *groups, const char *mounts)
{
    g_auto(GStrv) group_lines = g_strsplit(groups, "\n", -1), mount_lines = g_strsplit(mounts, "\n", -1);
    uint32_t lowest = UINT32_MAX;
    for (char **line = group_lines; *line; line++) {
        /* ID:CONTROLLERS:GROUP, where version 2 names no controllers. */
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3 || (*fields[1] && !lists_cpu(fields[1])))
            continue;
        for (char **mount = mount_lines; *mount; mount++) {
            uint32_t quota = quota_in_mount(*mount, fields[2], !*fields[1]);
            lowest = MIN(lowest, quota);
        }
    }
    return lowest;
}

uint32_t cores_usable(void)
{
    cpu_set_t mask[MOST_PROCESSORS / CPU_SETSIZE];
    uint32_t allowed = sched_getaffinity(0, sizeof mask, mask) ? g_get_num_processors()
                                                               : (uint32_t)CPU_COUNT_S(sizeof mask, mask);
    g_autofree char *groups = read_text("/proc/self", "cgroup"),
                    *mounts = read_text("/proc/self", "mountinfo");
    uint32_t quota = cores_in_quota(groups, mounts);
    return MIN(allowed, quota);
}
