#include "base/cgroup.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef uint64_t (*LimitReader)(const char *folder, bool version_2);

/* Empty if there is no such file. */
static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Rounded down, since runs that share a core would each seem slower. No quota is written "max" or -1. */
static uint64_t read_cores(const char *folder, bool version_2)
{
    g_autofree char *quota = read_text(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us");
    g_autofree char *period = version_2 ? NULL : read_text(folder, "cpu.cfs_period_us");
    char *rest;
    int64_t allowed = g_ascii_strtoll(quota, &rest, 10),
            every = g_ascii_strtoll(period ? period : rest, NULL, 10);
    return allowed > 0 && every > 0 ? (uint64_t)MAX(allowed / every, 1) : UINT64_MAX;
}

static uint64_t read_memory(const char *folder, bool version_2)
{
    g_autofree char *limit = read_text(folder, version_2 ? "memory.max" : "memory.limit_in_bytes");
    return g_ascii_strtoull(limit, NULL, 10) ?: UINT64_MAX;
}

static bool lists(const char *controllers, const char *controller)
{
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, controller);
}

/* `mount` is a line of mountinfo: ID PARENT DEVICE ROOT POINT OPTIONS... - TYPE SOURCE CONTROLLERS. Version 2
 * has no `controller`. */
static uint64_t lowest_in_mount(const char *mount, const char *group, const char *controller,
                                LimitReader read)
{
    g_auto(GStrv) fields = g_strsplit(mount, " ", -1);
    guint count = g_strv_length(fields);
    if (count < 10 || !g_str_equal(fields[count - 3], controller ? "cgroup" : "cgroup2") ||
        (controller && !lists(fields[count - 1], controller)))
        return UINT64_MAX;
    /* A container often sees only the part of the tree from its own group down. */
    g_autofree char *root = g_strcompress(fields[3]), *point = g_strcompress(fields[4]);
    size_t hidden = g_str_equal(root, "/") ? 0 : strlen(root);
    if (strncmp(group, root, hidden) != 0 || (group[hidden] && group[hidden] != '/'))
        return UINT64_MAX;
    g_autofree char *folder = g_strconcat(point, group + hidden, "/", NULL);
    uint64_t lowest = UINT64_MAX;
    for (char *slash; (slash = strrchr(folder + strlen(point), '/'));) {
        *slash = '\0';
        uint64_t limit = read(folder, !controller);
        lowest = MIN(lowest, limit);
    }
    return lowest;
}

static uint64_t lowest_limit(char **groups, char **mounts, const char *controller, LimitReader read)
{
    uint64_t lowest = UINT64_MAX;
    for (char **line = groups; *line; line++) {
        /* ID:CONTROLLERS:GROUP, where version 2 names no controllers. */
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3 || (*fields[1] && !lists(fields[1], controller)))
            continue;
        for (char **mount = mounts; *mount; mount++) {
            uint64_t limit = lowest_in_mount(*mount, fields[2], *fields[1] ? controller : NULL, read);
            lowest = MIN(lowest, limit);
        }
    }
    return lowest;
}

CgroupLimits cgroup_limits(const char *groups, const char *mounts)
{
    g_auto(GStrv) group_lines = g_strsplit(groups, "\n", -1), mount_lines = g_strsplit(mounts, "\n", -1);
    return (CgroupLimits){lowest_limit(group_lines, mount_lines, "cpu", read_cores),
                          lowest_limit(group_lines, mount_lines, "memory", read_memory)};
}

CgroupLimits cgroup_own_limits(void)
{
    g_autofree char *groups = read_text("/proc/self", "cgroup"),
                    *mounts = read_text("/proc/self", "mountinfo");
    return cgroup_limits(groups, mounts);
}
