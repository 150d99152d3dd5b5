#include "experiment/run/conditions.h"

#include "base/cores.h"
#include "base/random.h"
#include "experiment/identity/source_table.h"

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

Conditions conditions_here(uint32_t jobs)
{
    g_autofree char *processor = processor_name();
    Conditions here = {0, g_get_host_name(), g_intern_string(processor), BUILD_DESCRIPTION, cores_usable()};
    here.jobs = jobs ? jobs : here.cores;
    uint64_t hash = random_seed_from_text(random_seed_from_text(here.jobs, here.host), processor);
    here.id = (int64_t)(random_seed_from_text(hash, here.build) >> 1);
    return here;
}
