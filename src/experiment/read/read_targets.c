#include "experiment/read/read_targets.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "base/error.h"
#include "experiment/identity/identity.h"
#include "experiment/problems/problem.h"
#include "experiment/read/families.h"
#include "experiment/read/grid.h"
#include "experiment/read/target_files.h"
#include "plan/keys.h"

#include <fnmatch.h>

typedef struct {
    Plan *plan;
    const char *folder;
    GHashTable *families;  /* the random ones, by id */
    GHashTable *samplings; /* by hash */
    GHashTable *files;     /* families by absolute path and test file */
    const Settings *usual_samples, *usual_shape;
    /* Of the entry that is being read. */
    const Node *entry, *samples;
    GPtrArray *entry_samplings;
    /* The last call of `with_usual_values`, which a grid of a million shapes repeats. */
    const char *filled_kind;
    const Sampling *unfilled, *filled;
} Reader;

static bool apply_bindings(Settings *settings, const GArray *bindings, const char *what, GError **error)
{
    const Parameter *tables[] = {settings_table(settings), NULL};
    for (guint b = 0; b < bindings->len; b++) {
        const Binding *binding = &g_array_index(bindings, Binding, b);
        if ((!parameters_have(*tables, binding->key->text) &&
             !grid_check_key(binding->key, what, tables, NULL, error)) ||
            !settings_bind(settings, binding->key, binding->value, error))
            return false;
    }
    return true;
}

/* Takes over the settings. Two spellings of one way to draw give one sampling. */
static const Sampling *intern_sampling(Reader *reader, Settings *settings)
{
    Design design = settings_choice(settings, "design");
    if (design != DESIGN_RANDOM)
        settings_set(settings, "sequences", "auto", NULL);
    if (design == DESIGN_CHARACTERISTIC || (design == DESIGN_COVER && !settings_integer(settings, "length")))
        settings_set(settings, "length", "auto", NULL);
    const Sampling *sampling = plan_add_sampling(reader->plan, settings, 1);
    const Sampling *known = g_hash_table_lookup(reader->samplings, &sampling->hash);
    if (known)
        g_ptr_array_set_size(reader->plan->samplings, reader->plan->samplings->len - 1);
    else
        g_hash_table_insert(reader->samplings, (void *)&sampling->hash, (void *)sampling);
    return known ? known : sampling;
}

static bool add_sampling(G_GNUC_UNUSED const Node *map, const GArray *bindings, void *context, GError **error)
{
    Reader *reader = context;
    g_autoptr(Settings) settings = settings_copy(reader->usual_samples);
    if (!apply_bindings(settings, bindings, "'samples'", error))
        return false;
    g_ptr_array_add(reader->entry_samplings, (void *)intern_sampling(reader, g_steal_pointer(&settings)));
    return true;
}

static bool use_samples(Reader *reader, const Node *samples, GError **error)
{
    if (samples == reader->samples && reader->entry_samplings->len)
        return true;
    reader->samples = samples;
    g_ptr_array_set_size(reader->entry_samplings, 0);
    if (samples)
        return grid_expand(samples, "'samples'", PLAN_MAX_CELLS, add_sampling, reader, error);
    g_ptr_array_add(reader->entry_samplings,
                    (void *)intern_sampling(reader, settings_new(sample_parameters())));
    return true;
}

/* Of a file that brings its sample, only the noise can be stated, and only by its own entry. */
static const Sampling *as_given(Reader *reader, const Sampling *sampling)
{
    Settings *settings = settings_new(sample_parameters());
    if (node_get(reader->entry, "samples"))
        settings_set(settings, "noise", settings_text(sampling->settings, "noise"), NULL);
    return intern_sampling(reader, settings);
}

/* Writing a default out, as one does to make it an axis, must not change the instance. */
static const Sampling *with_usual_values(Reader *reader, const Family *family, const Sampling *sampling)
{
    if (reader->filled && sampling == reader->unfilled && family->source.facts.kind == reader->filled_kind)
        return reader->filled;
    reader->unfilled = sampling;
    reader->filled_kind = family->source.facts.kind;
    for (const char *const *key = (const char *[]){"sequences", "length", NULL}; *key; key++) {
        const char *value = family->problem->usual_value && settings_is_auto(sampling->settings, *key)
                                ? family->problem->usual_value(&family->source, sampling->settings, *key)
                                : NULL;
        if (value) {
            Settings *settings = settings_copy(sampling->settings);
            settings_set(settings, *key, value, NULL);
            sampling = intern_sampling(reader, settings);
        }
    }
    return reader->filled = sampling;
}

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
    if (!check_room(reader, reader->entry_samplings->len, error))
        return false;
    for (guint s = 0; s < reader->entry_samplings->len; s++) {
        const Sampling *stated = reader->entry_samplings->pdata[s];
        Cell cell = {.family = family, .count = count, .line = reader->entry->line};
        cell.sampling = family->source.facts.brings_sample ? as_given(reader, stated)
                                                           : with_usual_values(reader, family, stated);
        if (family->problem->check &&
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
    if (!apply_bindings(shape, bindings, "'random'", error))
        return false;
    const Binding *count = bindings_find(bindings, "count");
    if (count && count->on_axis && !count->paired)
        return node_fail(count->key, error, "'count' takes one number, not a list");
    if (!bindings_find(bindings, "states"))
        return node_fail(map, error, "'random' needs 'states'");
    Kind kind = settings_choice(shape, "kind");
    Family *family = plan_add_family(reader->plan);
    TargetFacts *facts = &family->source.facts;
    *facts =
        (TargetFacts){kind_name(kind), settings_integer(shape, "states"), settings_integer(shape, "inputs"),
                      kind == KIND_DFA ? 2 : settings_integer(shape, "outputs")};
    if (!random_machine_check(kind, facts->states, facts->inputs, facts->outputs, error) ||
        !family_open(reader->plan, family, error))
        return node_blame(map, error);
    family_identify(family);
    family->name = g_strdup_printf("%s-%ux%ux%u", facts->kind, facts->states, facts->inputs, facts->outputs);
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
    g_autofree char *key = g_strjoin("\n", absolute, test, NULL);
    Family *family = g_hash_table_lookup(reader->files, key);
    if (family)
        return family;
    family = plan_add_family(reader->plan);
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
    const Parameter *tables[] = {random ? NULL : file_target_parameters(), NULL};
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
        !use_samples(reader, samples, error))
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
    g_autoptr(GHashTable) samplings = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) entry_samplings = g_ptr_array_new();
    g_autoptr(Settings) usual_samples = settings_new(sample_parameters());
    g_autoptr(Settings) usual_shape = settings_new(random_target_parameters());
    Reader reader = {plan,  folder,        families,    samplings,
                     files, usual_samples, usual_shape, .entry_samplings = entry_samplings};
    const Node *targets = node_get(root, "targets"), *samples = node_get(root, "samples");
    bool shared = false;
    for (guint t = 0; t < node_count(targets); t++) {
        shared |= !node_get(node_at(targets, t), "samples");
        if (!read_entry(&reader, node_at(targets, t), samples, error))
            return false;
    }
    /* A mistake is a mistake even where every entry has its own samples. */
    if (!shared && !use_samples(&reader, samples, error))
        return false;
    name_file_families(plan->families);
    join_repeated_cells(plan->cells);
    return true;
}
