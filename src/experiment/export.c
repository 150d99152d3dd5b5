#include "experiment/export.h"

#include "base/error.h"
#include "experiment/run/harness.h"
#include "formats/output.h"
#include "formats/registry.h"
#include "store/scripts.h"

#include <errno.h>

static bool write_below(const char *folder, const char *relative, const GString *content, GError **error)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL), *parent = g_path_get_dirname(path);
    return (!g_mkdir_with_parents(parent, 0777) || fail_at(error, parent, 0, "%s", g_strerror(errno))) &&
           output_write(path, content, error);
}

/* Different names stay different, and each is one visible file. */
static char *file_name_of(const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, "=,+", true);
    return *escaped == '.' ? g_strconcat("%2E", escaped + 1, NULL) : g_steal_pointer(&escaped);
}

typedef struct {
    const char *folder, *format;
    GString *index;
    GHashTable *written;
} Exporter;

/* Adds the file's path, or nothing for an empty document, to the index. */
static bool export_document(Exporter *exporter, const char *part, const char *name, const Document *document,
                            const char *format, GError **error)
{
    g_string_append_c(exporter->index, '\t');
    if (!document->machine && !document->sample && !document->language)
        return true;
    const Format *writer = format_named(format ?: format_usual_name(document), error);
    if (!writer)
        return false;
    char *path =
        g_strdup_printf("%s/%s.%.*s", part, name, (int)strcspn(writer->extensions, " "), writer->extensions);
    g_string_append(exporter->index, path);
    if (!g_hash_table_add(exporter->written, path))
        return true;
    g_autoptr(GString) text = document_render(document, writer->name, error);
    return text && write_below(exporter->folder, path, text, error);
}

static bool export_instance(Exporter *exporter, const Cell *cell, uint32_t number, const InstanceView *view,
                            GError **error)
{
    g_autofree char *target = family_target_name(cell->family, number), *stem = file_name_of(target);
    g_autofree char *name = g_strdelimit(g_strconcat(stem, cell->sampling->name, NULL), " ", ',');
    g_string_append_printf(exporter->index, "%s%s", g_strdelimit(target, "\t\r\n", ' '),
                           cell->sampling->name);
    bool written = export_document(exporter, "targets", stem, &view->target, NULL, error) &&
                   export_document(exporter, "samples", name, &view->sample, exporter->format, error) &&
                   export_document(exporter, "tests", name, &view->tests, exporter->format, error);
    g_string_append_c(exporter->index, '\n');
    return written;
}

bool export_instances(const Plan *plan, const Slice *slice, const char *folder, const char *format,
                      GError **error)
{
    g_autoptr(GString) index = g_string_new("instance\ttarget\tsample\ttest\n"),
                       yaml = g_string_new(plan->yaml);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Harness) harness = harness_new(plan);
    Exporter exporter = {folder, format, index, written};
    for (Job job = {0}; job.cell < plan->cells->len; job.cell++) {
        const Cell *cell = plan_cell(plan, job.cell);
        for (job.number = 1; job.number <= cell->count; job.number++) {
            if (!slice_has_bout(slice, job.cell, job.number, 1))
                continue;
            if (!harness_prepare(harness, &job, error))
                return false;
            InstanceView view = harness_view(harness);
            if (!export_instance(&exporter, cell, job.number, &view, error))
                return false;
        }
    }
    return write_below(folder, "instances.tsv", index, error) &&
           write_below(folder, "experiment.yaml", yaml, error);
}

static bool export_script(const StoredScript *script, const void *folder, GError **error)
{
    g_autofree char *method = file_name_of(script->label), *path = g_canonicalize_filename(script->path, "/");
    size_t home = strlen(script->home);
    bool is_beside = g_str_has_prefix(path, script->home) && path[home] == '/';
    g_autofree char *relative = g_build_filename("scripts", method, is_beside ? path + home : path, NULL);
    g_autoptr(GString) content = g_string_new(script->content);
    return write_below(folder, relative, content, error);
}

bool export_scripts(Store *store, int64_t plan, const char *folder, GError **error)
{
    return store_visit_scripts(store, plan, export_script, folder, error);
}
