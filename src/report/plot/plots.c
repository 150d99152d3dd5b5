#include "report/plot/plots.h"

#include "base/error.h"
#include "base/scratch.h"
#include "report/axes.h"
#include "report/pages/page.h"
#include "report/plot/choice.h"
#include "report/plot/gnuplot.h"
#include "report/plot/types.h"

static const struct {
    PlotWriter write;
    const char *x, *y; /* NULL for the first axis that varies */
    Measure measure;   /* solved stands for the grade of success */
} TYPES[] = {
    [PLOT_AXIS] = {plot_axis, NULL, ""},
    [PLOT_CACTUS] = {plot_cactus, "time", ""},
    [PLOT_CONVERGENCE] = {plot_convergence, "evaluations", ""},
    [PLOT_VERSUS] = {plot_versus, "", "", MEASURE_TIME},
    [PLOT_HEATMAP] = {plot_heatmap, "length", "sequences"},
    [PLOT_PROGRESS] = {plot_progress, "time", "", MEASURE_STATES},
    [PLOT_BOX] = {plot_box, "method", "", MEASURE_TIME},
    [PLOT_RANKS] = {plot_ranks, "", ""},
};

/* A plot's settings with nothing left to "auto". */
typedef struct {
    PlotType type;
    Measure measure;
    const char *x, *y;
} Subject;

static Subject subject_of(const Report *report, const Settings *settings)
{
    PlotType type = settings_choice(settings, "type");
    g_autoptr(GPtrArray) axes = axes_varying(report->results);
    if (axes->len && g_str_equal(axes->pdata[0], settings_text(settings, "panels")))
        g_ptr_array_remove_index(axes, 0);
    const char *x = TYPES[type].x ? TYPES[type].x : axes->len ? axes->pdata[0] : "method";
    Measure usual =
        TYPES[type].measure == MEASURE_SOLVED ? measure_of_success(report->results) : TYPES[type].measure;
    Measure measure = settings_is_auto(settings, "measure") ? usual : settings_choice(settings, "measure");
    return (Subject){type, measure, plot_text_setting(settings, "x", x),
                     plot_text_setting(settings, "y", TYPES[type].y)};
}

static char *default_name(Subject subject)
{
    const char *measure = measure_name(subject.measure);
    if (subject.type == PLOT_AXIS)
        return g_strdup_printf("%s-by-%s", measure, subject.x);
    if (subject.type == PLOT_CONVERGENCE)
        return g_strdup("convergence");
    return g_strdup_printf("%s-%s", measure, plot_type_name(subject.type));
}

/* The report's runs that pass the plot's own `only` too. */
static Matching *narrow(const Report *report, const char *only, bool keep_reference, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) own = g_strsplit(only, ",", -1);
    for (char **filter = own; *filter; filter++)
        g_strv_builder_add(builder, g_strstrip(*filter));
    g_auto(GStrv) filters = g_strv_builder_end(builder);
    const Matching *whole = report->matching;
    MatchingChoice choice = {
        .only = (const char *const *)filters,
        .reference = whole->reference == NONE ? NULL : matching_method(whole, whole->reference)->label,
        .keep_reference = keep_reference,
        .within = whole,
    };
    return matching_new(report->results, &choice, error);
}

/* Returns false with no error when there are no runs for it yet. */
static bool write_plot(const Report *report, const Settings *settings, const char *name, Gallery *gallery,
                       bool *is_asked_for, GError **unsuited, GError **error)
{
    Subject subject = subject_of(report, settings);
    const char *only = settings_text(settings, "only");
    g_autoptr(Matching) narrowed = *only ? narrow(report, only, subject.type == PLOT_VERSUS, unsuited) : NULL;
    const Matching *matching = *only ? narrowed : report->matching;
    if (!matching || !matching->rows || !plot_check_settings(settings, NULL, unsuited))
        return false;
    /* These two lack a value wherever nothing fits the sample, which is a result. */
    if (subject.measure != MEASURE_CORRECTNESS && subject.measure != MEASURE_STATES &&
        !measure_applies(matching, subject.measure))
        return fail(unsuited, "'%s' applies to none of these runs", measure_name(subject.measure));
    g_autoptr(Canvas) canvas = canvas_new(matching, settings, subject.measure, name);
    if (*only)
        g_string_append_printf(canvas->remarks, "; %s", only);
    bool written = TYPES[subject.type].write(canvas, subject.x, subject.y, unsuited);
    *is_asked_for |= canvas->blames_settings;
    return written && gallery_add(gallery, name, canvas->script, canvas->data,
                                  settings_choice(settings, "format"), error);
}

static bool assign_where_it_applies(GPtrArray *plots, const char *assignment, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    bool applies = false;
    for (guint i = 0; i < plots->len; i++) {
        g_autoptr(Settings) trial = settings_copy(plots->pdata[i]);
        if (!settings_assign(trial, assignment, error))
            return false;
        if (plot_check_settings(trial, NULL, refusal ? NULL : &refusal))
            applies = settings_assign(plots->pdata[i], assignment, NULL);
    }
    return applies || !refusal || fail(error, "%s", refusal->message);
}

static GPtrArray *ordered_plots(const Report *report, const PlotOrder *order, GError **error)
{
    g_autoptr(GPtrArray) plots = order->assignments
                                     ? g_ptr_array_new_with_free_func((GDestroyNotify)settings_free)
                                     : plots_chosen(report->matching, error);
    if (order->assignments)
        g_ptr_array_add(plots, settings_new(plot_parameters()));
    for (size_t i = 0; order->assignments && order->assignments[i]; i++)
        if (!settings_assign(plots->pdata[0], order->assignments[i], error))
            return NULL;
    for (size_t i = 0; plots && order->for_each && order->for_each[i]; i++)
        if (!assign_where_it_applies(plots, order->for_each[i], error))
            return NULL;
    for (guint i = 0; plots && order->format && i < plots->len; i++)
        if (!settings_set(plots->pdata[i], "format", order->format, error))
            return NULL;
    return g_steal_pointer(&plots);
}

char *plots_usual_folder(const Report *report)
{
    return g_build_filename("plots", report->results->plan->name, NULL);
}

bool plots_draw(const Report *report, const PlotOrder *order, GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) plots = ordered_plots(report, order, error);
    if (!plots)
        return false;
    g_autoptr(Gallery) gallery = gallery_new(order->folder);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) complaints = g_string_new(NULL);
    for (guint i = 0; i < plots->len; i++) {
        const Settings *settings = plots->pdata[i];
        g_autofree char *automatic = default_name(subject_of(report, settings));
        const char *name = page_unique_slug(plot_text_setting(settings, "name", automatic), names);
        g_autoptr(GError) unsuited = NULL;
        GError *failure = NULL;
        bool is_asked_for = order->assignments || report->results->plan->plots;
        if (write_plot(report, settings, name, gallery, &is_asked_for, &unsuited, &failure))
            g_ptr_array_add(
                written, g_strdup_printf("%s/%s.%s", order->folder, name, settings_text(settings, "format")));
        if (failure)
            return g_propagate_error(error, failure), false;
        if (unsuited && is_asked_for)
            g_string_append_printf(complaints, "%splot '%s': %s", complaints->len ? "; " : "", name,
                                   unsuited->message);
    }
    if (!gallery_draw(gallery, error))
        return false;
    g_ptr_array_extend_and_steal(paths, g_steal_pointer(&written));
    return !complaints->len || fail(error, "%s", complaints->str);
}

bool plots_embed(const Report *report, GArray *pictures, GError **error)
{
    g_auto(Scratch) folder = scratch_new(error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool drawn =
        folder &&
        plots_draw(report, &(PlotOrder){folder, "svg", NULL, (const char *[]){"subtitle=auto", NULL}}, paths,
                   error);
    for (guint i = 0; i < paths->len; i++) {
        Picture picture;
        if (!g_file_get_contents(paths->pdata[i], &picture.svg, NULL, drawn ? error : NULL))
            return false;
        picture.name = g_path_get_basename(paths->pdata[i]);
        g_array_append_val(pictures, picture);
    }
    return drawn;
}
