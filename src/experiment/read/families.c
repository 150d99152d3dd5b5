#include "experiment/read/families.h"

#include "base/error.h"
#include "experiment/identity/identity.h"
#include "experiment/problems/problem_registry.h"
#include "experiment/read/file_options.h"

static Document *parse_bytes(const Plan *plan, const Family *family, const char *name, GBytes *content,
                             GError **error)
{
    g_autoptr(Document) document = file_options_parse(family->source.options, name, content, error);
    if (document && plan->learns_restarting && !problem_pose_as_language(document, error))
        return NULL;
    return g_steal_pointer(&document);
}

bool family_open(const Plan *plan, Family *family, GError **error)
{
    TargetSource *source = &family->source;
    if ((family->file &&
         !(source->document = parse_bytes(plan, family, family->file, family->content, error))) ||
        (family->test_file &&
         !(source->test = parse_bytes(plan, family, family->test_file, family->test_content, error))))
        return false;
    if (!(family->problem = problem_kind_for(source->document)))
        return fail_at(error, family->file, 0, "holds nothing that an experiment can use as a target");
    return !family->file || family->problem->describe(source, &source->facts, error);
}

static int compare_paths(const void *a, const void *b)
{
    const Family *x = *(Family *const *)a, *y = *(Family *const *)b;
    int order = strcmp(x->file, y->file);
    return order ? order : g_strcmp0(x->test_file, y->test_file);
}

static char *folder_and_name(const char *file)
{
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    const char *tail = strrchr(absolute, '/');
    while (tail > absolute && tail[-1] != '/')
        tail--;
    return g_utf8_make_valid(tail, -1);
}

/* Each name that several files have gives way to folder and extension, or gets a number. */
static void part_namesakes(const GPtrArray *files, bool by_number)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree guint *number = g_new(guint, files->len);
    for (guint f = 0; f < files->len; f++) {
        const Family *family = files->pdata[f];
        number[f] = GPOINTER_TO_UINT(g_hash_table_lookup(counts, family->name)) + 1;
        g_hash_table_insert(counts, g_strdup(family->name), GUINT_TO_POINTER(number[f]));
    }
    for (guint f = 0; f < files->len; f++) {
        Family *family = files->pdata[f];
        if (GPOINTER_TO_UINT(g_hash_table_lookup(counts, family->name)) < 2)
            continue;
        g_autofree char *old = family->name;
        family->name = by_number ? g_strdup_printf("%s#%u", old, number[f]) : folder_and_name(family->file);
    }
}

void name_file_families(const GPtrArray *families)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint f = 0; f < families->len; f++)
        if (((Family *)families->pdata[f])->file)
            g_ptr_array_add(files, families->pdata[f]);
    g_ptr_array_sort(files, compare_paths);
    part_namesakes(files, false);
    part_namesakes(files, true);
    /* Files that hold the same get samples of their own, or a report would count one result twice. */
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (guint f = 0; f < files->len; f++) {
        Family *family = files->pdata[f];
        family_identify(family);
        void *content = GSIZE_TO_POINTER(family->id);
        family->copy = GPOINTER_TO_UINT(g_hash_table_lookup(copies, content));
        g_hash_table_insert(copies, content, GUINT_TO_POINTER(family->copy + 1));
        family_identify(family);
    }
}
