#include "experiment/run/conditions.h"

#include "base/cores.h"
#include "base/random.h"
#include "experiment/identity/source_table.h"
#include "store/plan_rows.h"

#include <sys/utsname.h>

static char *processor_name(void)
{
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL);
    const char *line = text ? strstr(text, "model name") : NULL, *colon = line ? strchr(line, ':') : NULL;
    if (colon)
        return g_strstrip(g_strndup(colon + 1, strcspn(colon + 1, "\n")));
    struct utsname system;
    uname(&system);
    return g_strdup(system.machine);
}

static ConditionsRow describe(uint32_t jobs, const char *processor)
{
    ConditionsRow row = {0, cores_usable(), jobs, g_get_host_name(), processor, BUILD_DESCRIPTION};
    uint64_t hash = random_seed_from_text(random_seed_from_text(jobs, row.host), processor);
    row.id = (int64_t)(random_seed_from_text(hash, row.build) >> 1);
    return row;
}

int64_t conditions_id(uint32_t jobs)
{
    g_autofree char *processor = processor_name();
    return describe(jobs, processor).id;
}

bool conditions_store(uint32_t jobs, Store *store, GError **error)
{
    g_autofree char *processor = processor_name();
    ConditionsRow row = describe(jobs, processor);
    return store_put_conditions(store, &row, error);
}

uint32_t conditions_jobs(uint32_t jobs)
{
    return jobs ? jobs : cores_usable();
}
