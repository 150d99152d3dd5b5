#include "experiment/read/read_samples.h"

#include "automata/draw_sample.h"
#include "base/error.h"
#include "base/number.h"
#include "experiment/problems/problem.h"
#include "experiment/read/grid.h"
#include "experiment/read/read_targets.h"
#include "plan/keys.h"

/* One combination of `samples`. */
typedef struct {
    Settings *settings;
    uint32_t count;
} StatedSample;

struct Samplings {
    Plan *plan;
    GHashTable *by_hash;
    Settings *defaults;
    const Node *entry, *samples;
    GArray *stated;
    /* The last result, and the kind that it is for, since a grid of a million shapes asks again and again. */
    GPtrArray *result;
    const char *kind;
};

static void stated_clear(void *stated)
{
    settings_free(((StatedSample *)stated)->settings);
}

Samplings *samplings_new(Plan *plan)
{
    Samplings samplings = {
        plan, g_hash_table_new(g_int64_hash, g_int64_equal), settings_new(sample_parameters()),
        .stated = g_array_new(false, false, sizeof(StatedSample)), .result = g_ptr_array_new()};
    g_array_set_clear_func(samplings.stated, stated_clear);
    return g_memdup2(&samplings, sizeof samplings);
}

void samplings_free(Samplings *samplings)
{
    g_hash_table_unref(samplings->by_hash);
    settings_free(samplings->defaults);
    g_array_unref(samplings->stated);
    g_ptr_array_unref(samplings->result);
    g_free(samplings);
}

/* Two spellings of one way to draw must give one sampling. */
static bool spell_plainly(Settings *settings, const GArray *bindings, GError **error)
{
    const Binding *sequences = bindings_find(bindings, "sequences"),
                  *sparsity = bindings_find(bindings, "sparsity");
    const Binding *designs = bindings_find(bindings, "design");
    if (!sequences_respell(settings, error))
        return node_blame(sequences->value, error);
    Design design = settings_choice(settings, "design");
    if (sparsity && design != DESIGN_STAMINA && !(designs && designs->on_axis))
        return node_fail(sparsity->key, error, "'sparsity' needs 'design: stamina'");
    if (design != DESIGN_RANDOM)
        settings_set(settings, "sequences", "auto", NULL);
    if (design != DESIGN_RANDOM && !(design == DESIGN_COVER && settings_integer(settings, "length")))
        settings_set(settings, "length", "auto", NULL);
    if (design != DESIGN_STAMINA)
        return !sparsity || settings_set(settings, "sparsity", "auto", error);
    g_autofree char *percent = number_format_real(
        settings_is_auto(settings, "sparsity") ? 100 : sparsity_percent(settings_real(settings, "sparsity")));
    return settings_set(settings, "sparsity", percent, error);
}

static bool add_stated(G_GNUC_UNUSED const Node *map, const GArray *bindings, void *context, GError **error)
{
    Samplings *samplings = context;
    g_autoptr(Settings) settings = settings_copy(samplings->defaults);
    g_autoptr(Settings) counts = settings_new(sample_count_parameters());
    if (!bindings_apply(bindings, "'samples'", settings, counts, error) ||
        !spell_plainly(settings, bindings, error))
        return false;
    StatedSample stated = {g_steal_pointer(&settings), settings_integer(counts, "count")};
    g_array_append_val(samplings->stated, stated);
    return true;
}

bool samplings_enter(Samplings *samplings, const Node *entry, const Node *samples, GError **error)
{
    samplings->entry = entry;
    samplings->kind = NULL;
    if (samples == samplings->samples && samplings->stated->len)
        return true;
    samplings->samples = samples;
    g_array_set_size(samplings->stated, 0);
    if (!samples)
        g_array_append_vals(samplings->stated, &(StatedSample){settings_copy(samplings->defaults), 1}, 1);
    return !samples || grid_expand(samples, "'samples'", PLAN_MAX_CELLS, add_stated, samplings, error);
}

/* Of a file that brings its sample, only the split can be stated, and by its own entry the noise. */
static Settings *as_given(const Samplings *samplings, const Family *family, const Settings *stated,
                          GError **error)
{
    g_autoptr(Settings) settings = settings_copy(samplings->defaults);
    if (node_get(samplings->entry, "samples"))
        settings_set(settings, "noise", settings_text(stated, "noise"), NULL);
    for (const Parameter *row = split_parameters(); row->name; row++) {
        const Node *own = node_get(samplings->entry, row->name);
        settings_set(settings, row->name, settings_text(stated, row->name), NULL);
        if (own && !settings_bind(settings, own->key, own, error))
            return NULL;
    }
    if (!settings_is_auto(settings, "holdout") + !settings_is_auto(settings, "folds") + !!family->test_file >
        1)
        node_fail(samplings->entry, error, "give only one of 'test', 'holdout' and 'folds'");
    else if (sample_is_split(settings) && samplings->plan->learns_restarting)
        node_fail(samplings->entry, error, "requirements cannot be split; give a 'test' file");
    else
        return g_steal_pointer(&settings);
    return NULL;
}

/* Writing a default out, as one does to make it an axis, must not change the instance. */
static Settings *as_drawn(const Samplings *samplings, const Family *family, const Settings *stated,
                          GError **error)
{
    if (sample_is_split(stated) || node_get(samplings->entry, "holdout") ||
        node_get(samplings->entry, "folds")) {
        node_fail(samplings->entry, error,
                  "'holdout' and 'folds' are for sample files, but %s is a target, and has a test set",
                  family->file ? family->file : family->name);
        return NULL;
    }
    Settings *settings = settings_copy(stated);
    for (const char *const *key = (const char *[]){"sequences", "length", NULL}; *key; key++) {
        const char *value = family->problem->usual_value && settings_is_auto(settings, *key)
                                ? family->problem->usual_value(&family->source, settings, *key)
                                : NULL;
        if (value)
            settings_set(settings, *key, value, NULL);
    }
    return settings;
}

/* Copies of one sample would pass for independent evidence. */
static uint64_t count_distinct(const Family *family, const Settings *settings, uint64_t count)
{
    if (family->source.facts.brings_sample)
        return sample_is_split(settings) ? count * MAX(1, settings_integer(settings, "folds")) : 1;
    bool by_chance =
        settings_choice(settings, "design") == DESIGN_RANDOM || settings_real(settings, "noise") > 0 ||
        settings_choice(settings, "design") == DESIGN_STAMINA || !settings_is_auto(settings, "length");
    return by_chance ? count : 1;
}

static const Sampling *intern(Samplings *samplings, const Settings *settings, uint32_t number)
{
    Plan *plan = samplings->plan;
    const Sampling *sampling = plan_add_sampling(plan, settings_copy(settings), number);
    const Sampling *known = g_hash_table_lookup(samplings->by_hash, &sampling->hash);
    if (known)
        g_ptr_array_set_size(plan->samplings, plan->samplings->len - 1);
    else
        g_hash_table_insert(samplings->by_hash, (void *)&sampling->hash, (void *)sampling);
    return known ? known : sampling;
}

const GPtrArray *samplings_of(Samplings *samplings, const Family *family, GError **error)
{
    const TargetFacts *facts = &family->source.facts;
    if (!facts->brings_sample && facts->kind == samplings->kind)
        return samplings->result;
    samplings->kind = facts->brings_sample ? NULL : facts->kind;
    g_ptr_array_set_size(samplings->result, 0);
    for (guint s = 0; s < samplings->stated->len; s++) {
        const StatedSample *stated = &g_array_index(samplings->stated, StatedSample, s);
        g_autoptr(Settings) settings =
            (facts->brings_sample ? as_given : as_drawn)(samplings, family, stated->settings, error);
        if (!settings)
            return NULL;
        uint64_t count = count_distinct(family, settings, stated->count);
        if (samplings->result->len + count > PLAN_MAX_CELLS) {
            node_fail(samplings->entry, error, "a target has more samples than the limit of %d",
                      PLAN_MAX_CELLS);
            return NULL;
        }
        for (uint32_t number = 1; number <= count; number++)
            g_ptr_array_add(samplings->result, (void *)intern(samplings, settings, number));
    }
    return samplings->result;
}
