#include "experiment/identity/fingerprint.h"

#include "base/random.h"
#include "experiment/identity/source_table.h"

#include <stdlib.h>

static int compare_name(const void *name, const void *file)
{
    return strcmp(name, ((const SourceFile *)file)->name);
}

/* What comes before src/ depends on where the build folder is, so the longest known ending counts. */
static const SourceFile *find_source(const char *path)
{
    for (const char *ending = path; *ending; ending++) {
        const SourceFile *file =
            ending == path || ending[-1] == '/'
                ? bsearch(ending, SOURCE_FILES, SOURCE_FILE_COUNT, sizeof *file, compare_name)
                : NULL;
        if (file)
            return file;
    }
    g_error("a fingerprint names %s, which is no file under src/", path);
}

static void mark_from(const SourceFile *file, bool *reached)
{
    for (size_t r = 0; r < file->reach_count; r++)
        reached[file->reach[r]] = true;
}

static bool *mark_reached(const GPtrArray *sources)
{
    bool *reached = g_new0(bool, SOURCE_FILE_COUNT);
    for (guint s = 0; s < sources->len; s++) {
        const char *source = sources->pdata[s];
        bool is_folder = g_str_has_suffix(source, "/");
        if (!is_folder)
            mark_from(find_source(source), reached);
        for (size_t f = 0; is_folder && f < SOURCE_FILE_COUNT; f++)
            if (g_str_has_prefix(SOURCE_FILES[f].name, source) && !strstr(SOURCE_FILES[f].name, "registry"))
                mark_from(&SOURCE_FILES[f], reached);
    }
    return reached;
}

GPtrArray *fingerprint_files(const GPtrArray *sources)
{
    g_autofree bool *reached = mark_reached(sources);
    GPtrArray *names = g_ptr_array_new();
    for (size_t f = 0; f < SOURCE_FILE_COUNT; f++)
        if (reached[f])
            g_ptr_array_add(names, (void *)SOURCE_FILES[f].name);
    return names;
}

uint64_t fingerprint_of(const GPtrArray *sources)
{
    g_autofree bool *reached = mark_reached(sources);
    uint64_t hash = 0;
    for (size_t f = 0; f < SOURCE_FILE_COUNT; f++)
        if (reached[f])
            hash = random_seed_from_number(hash, SOURCE_FILES[f].hash);
    return hash;
}

GPtrArray *method_sources(const Method *method, const Settings *settings)
{
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, (void *)method->source);
    if (method->add_sources)
        method->add_sources(settings, sources);
    return sources;
}
