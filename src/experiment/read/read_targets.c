#include "experiment/read/read_targets.h"

#include "automata/random_machine.h"
#include "base/error.h"
#include "experiment/identity/identity.h"
#include "experiment/problems/problem.h"
#include "experiment/read/families.h"
#include "experiment/read/file_options.h"
#include "experiment/read/grid.h"
#include "experiment/read/read_samples.h"
#include "experiment/read/target_files.h"
#include "plan/keys.h"

#include <fnmatch.h>

typedef struct {
    Plan *plan;
    const char *folder;
    GHashTable *families; /* the random ones, by id */
    GHashTable *files;    /* families by absolute path, test file and options */
    Samplings *samplings;
    const Settings *usual_shape;
    /* Of the entry that is being read. */
    const Node *entry;
    Values *options;
} Reader;

static bool check_room(const Reader *reader, double more, GError **error)
{
    double cells = reader->plan->cells->len + more;
    return cells <= PLAN_MAX_CELLS ||
           node_fail(reader->entry, error,
                     "%.4g combinations of target shape and sample, past the limit of %d", cells,
                     PLAN_MAX_CELLS);
}

static bool add_cells(Reader *reader, Family *family, uint32_t count, GError **error)
{
    const GPtrArray *samplings = samplings_of(reader->samplings, family, error);
    if (!samplings || !check_room(reader, samplings->len, error))
        return false;
    for (guint s = 0; s < samplings->len; s++) {
        Cell cell = {
            .family = family, .sampling = samplings->pdata[s], .count = count, .line = reader->entry->line};
        if (cell.sampling->number == 1 && family->problem->check &&
            !family->problem->check(&family->source, cell.sampling->settings, error)) {
            if (!family->source.facts.brings_sample)
                g_prefix_error(error, "%s%s: ", family->file ? family->file : family->name,
                               cell.sampling->name);
            return node_blame(reader->entry, error);
        }
        g_array_append_val(reader->plan->cells, cell);
    }
    return true;
}

static bool add_random(const Node *map, const GArray *bindings, void *context, GError **error)
{
    Reader *reader = context;
    g_autoptr(Settings) shape = settings_copy(reader->usual_shape);
    if (!bindings_apply(bindings, "'random'", shape, NULL, error))
        return false;
    if (!bindings_find(bindings, "states"))
        return node_fail(map, error, "'random' needs 'states'");
    Generator generator = settings_choice(shape, "generator");
    Kind kind = generator == GENERATOR_FOREST_FIRE && !bindings_find(bindings, "kind")
                    ? KIND_DFA
                    : settings_choice(shape, "kind");
    Family *family = plan_add_family(reader->plan);
    if (generator != GENERATOR_UNIFORM)
        values_add(family->source.options = values_new(), "generator", generator_name(generator), false);
    TargetFacts *facts = &family->source.facts;
    *facts =
        (TargetFacts){kind_name(kind), settings_integer(shape, "states"), settings_integer(shape, "inputs"),
                      kind == KIND_DFA ? 2 : settings_integer(shape, "outputs")};
    if (!generator_check(generator, kind, facts->states, facts->inputs, facts->outputs, error) ||
        !family_open(reader->plan, family, error))
        return node_blame(map, error);
    family_identify(family);
    family->name = g_strdup_printf("%s-%ux%ux%u", source_generator(&family->source) ?: facts->kind,
                                   facts->states, facts->inputs, facts->outputs);
    Family *known = g_hash_table_lookup(reader->families, &family->id);
    if (known)
        g_ptr_array_set_size(reader->plan->families, reader->plan->families->len - 1);
    else
        g_hash_table_insert(reader->families, &family->id, family);
    return add_cells(reader, known ? known : family, settings_integer(shape, "count"), error);
}

/* A path that was typed on the command line starts at the current folder. */
static const char *folder_of(const Reader *reader, const Node *path)
{
    return path->line ? reader->folder : ".";
}

static char *test_path(const Reader *reader, const char *file)
{
    const Node *test = node_get(reader->entry, "test");
    if (!test)
        return NULL;
    g_autofree char *stem = path_stem(file);
    g_autoptr(GString) path = g_string_new(test->text);
    g_string_replace(path, "{name}", stem, 0);
    return path_from_folder(folder_of(reader, test), path->str);
}

static Family *file_family(Reader *reader, const char *file, GError **error)
{
    g_autofree char *test = test_path(reader, file), *absolute = g_canonicalize_filename(file, NULL);
    g_autofree char *options = values_format(reader->options);
    g_autofree char *key = g_strjoin("\n", absolute, options, test, NULL);
    Family *family = g_hash_table_lookup(reader->files, key);
    if (family)
        return family;
    family = plan_add_family(reader->plan);
    family->source.options = g_array_ref(reader->options);
    family->file = g_strdup(file);
    family->test_file = g_strdup(test);
    if (!(family->content = target_file_read(file, error)) ||
        (test && !(family->test_content = target_file_read(test, error))) ||
        !family_open(reader->plan, family, error))
        return NULL;
    family->name = path_stem(file);
    g_hash_table_insert(reader->files, g_steal_pointer(&key), family);
    return family;
}

static bool is_excepted(const Node *patterns, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    for (guint p = 0; patterns && p < node_count(patterns); p++)
        if (fnmatch(node_at(patterns, p)->text, name, 0) == 0)
            return true;
    return false;
}

static bool blame_file(const Node *pattern, const char *one_of_many, GError **error)
{
    if (one_of_many && error) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        g_autofree char *name = g_path_get_basename(one_of_many);
        fail(error, "%s\n(to leave this file out: 'except: %s', or --set targets.except=%s)", cause->message,
             name, name);
    }
    return node_blame(pattern, error);
}

static bool add_files(Reader *reader, const Node *patterns, GError **error)
{
    g_autoptr(Settings) texts = settings_new(file_target_parameters());
    for (const Parameter *row = file_target_parameters(); row->name; row++) {
        const Node *values = node_get(reader->entry, row->name);
        bool takes_list = !g_str_equal(row->name, "test");
        for (guint v = 0; values && v < (takes_list ? node_count(values) : 1); v++)
            if (!settings_bind(texts, values->key, takes_list ? node_at(values, v) : values, error))
                return false;
    }
    g_autoptr(Values) options = reader->options = file_options_read(reader->entry, error);
    if (!options)
        return false;
    for (guint p = 0; p < node_count(patterns); p++) {
        const Node *pattern = node_at(patterns, p);
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        if (!target_files_find(folder_of(reader, pattern), pattern->text, paths, error))
            return node_blame(pattern, error);
        for (guint f = 0; f < paths->len; f++) {
            if (is_excepted(node_get(reader->entry, "except"), paths->pdata[f]))
                continue;
            Family *family = file_family(reader, paths->pdata[f], error);
            if (!family)
                return blame_file(pattern, paths->len > 1 ? paths->pdata[f] : NULL, error);
            if (!add_cells(reader, family, 1, error))
                return false;
        }
    }
    return true;
}

static bool read_entry(Reader *reader, const Node *entry, const Node *samples, GError **error)
{
    const Node *random = node_get(entry, "random"), *files = node_get(entry, "files");
    const Parameter *tables[] = {random ? NULL : file_target_parameters(), split_parameters(),
                                 file_option_parameters(), NULL};
    for (guint i = 0; entry->type == NODE_MAP && !(random && files) && i < entry->items->len; i++)
        if (!grid_check_key(((Node *)entry->items->pdata[i])->key, "an entry of 'targets'", tables,
                            (const char *[]){"random", "samples", NULL}, error))
            return false;
    if (!random == !files)
        return node_fail(entry, error, "an entry of 'targets' needs either 'random:' or 'files:'");
    reader->entry = entry;
    if (node_get(entry, "samples"))
        samples = node_get(entry, "samples");
    if (!check_room(reader, (random ? grid_size(random) : 1) * (samples ? grid_size(samples) : 1), error) ||
        !samplings_enter(reader->samplings, entry, samples, error))
        return false;
    return files ? add_files(reader, files, error)
                 : grid_expand(random, "'random'", PLAN_MAX_CELLS, add_random, reader, error);
}

static guint cell_hash(const void *pointer)
{
    const Cell *cell = pointer;
    return cell->family->id ^ cell->sampling->hash;
}

static gboolean cell_equal(const void *a, const void *b)
{
    const Cell *x = a, *y = b;
    return x->family == y->family && x->sampling == y->sampling;
}

/* An instance that two entries ask for counts once. */
static void join_repeated_cells(GArray *cells)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(cell_hash, cell_equal);
    Cell *all = (Cell *)cells->data;
    guint kept = 0;
    for (guint c = 0; c < cells->len; c++) {
        Cell *earlier = g_hash_table_lookup(seen, &all[c]);
        if (earlier) {
            earlier->count = MAX(earlier->count, all[c].count);
        } else {
            all[kept] = all[c];
            g_hash_table_add(seen, &all[kept++]);
        }
    }
    g_array_set_size(cells, kept);
}

bool read_targets(Plan *plan, const Node *root, const char *folder, GError **error)
{
    g_autoptr(GHashTable) families = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(Samplings) samplings = samplings_new(plan);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Settings) usual_shape = settings_new(random_target_parameters());
    Reader reader = {plan, folder, families, files, samplings, usual_shape};
    const Node *targets = node_get(root, "targets"), *samples = node_get(root, "samples");
    bool shared = false;
    for (guint t = 0; t < node_count(targets); t++) {
        shared |= !node_get(node_at(targets, t), "samples");
        if (!read_entry(&reader, node_at(targets, t), samples, error))
            return false;
    }
    /* A mistake is a mistake even where every entry has its own samples. */
    if (!shared && !samplings_enter(samplings, NULL, samples, error))
        return false;
    name_file_families(plan->families);
    join_repeated_cells(plan->cells);
    return true;
}
