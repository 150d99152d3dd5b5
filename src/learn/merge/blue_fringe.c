#include "learn/merge/blue_fringe.h"

#include "learn/merge/chart.h"
#include "learn/merge/watch.h"

/* The textbook loop scores every pair after every merge. This one makes the same decisions from a small part
 * of those tests: a merge that has failed is never tried again, promotions leave all scores valid, and a blue
 * node too light to beat the best score needs just one state that fits, to show that it is not promoted. */

/* What is known of one blue node. */
typedef struct {
    /* Of the states below `tried`, those not known to fail are in `fits`, or bits from `first` on. */
    uint32_t *fits;
    uint32_t count, capacity, tried, first;
    uint64_t passed;
    /* The first `scored` of them were scored in `round`, and the best stands first. */
    uint32_t scored, round;
    int32_t score;
} Options;

typedef struct {
    Fold *fold;
    FringeRules rules;
    Meter *meter;
    GArray *options; /* by blue node */
    /* With two inputs, each merge starts a round and makes every score stale. With more, a merge concerns few
     * of the many blue nodes, and the watch names them. */
    uint32_t round;
    Watch *watch;
    Chart *chart; /* with two inputs */
} Fringe;

static void clear_options(void *options)
{
    g_clear_pointer(&((Options *)options)->fits, g_free);
}

static void make_stale(uint32_t blue, void *options)
{
    g_array_index((GArray *)options, Options, blue).scored = 0;
}

static Options *options_of(Fringe *fringe, uint32_t blue)
{
    if (blue >= fringe->options->len)
        g_array_set_size(fringe->options, 2 * fringe->fold->blue_end);
    Options *options = &g_array_index(fringe->options, Options, blue);
    if (options->round != fringe->round) {
        options->round = fringe->round;
        options->scored = 0;
    }
    return options;
}

/* Lists the next untried state that passes the sieve, or returns false. */
static bool add_option(const Fold *fold, uint32_t blue, Options *options)
{
    while (!options->passed) {
        if (options->tried == fold->states)
            return false;
        options->first = options->tried;
        options->passed = fold_sieve(fold, options->first, blue);
        options->tried = MIN(options->first + 64, fold->states);
    }
    if (options->count == options->capacity) {
        options->capacity = 2 * options->capacity + 6;
        options->fits = g_renew(uint32_t, options->fits, options->capacity);
    }
    options->fits[options->count++] = options->first + __builtin_ctzll(options->passed);
    options->passed &= options->passed - 1;
    return true;
}

/* Scores states for `blue` until `wanted` of them fit or none is left. Returns whether to go on. */
static bool score_options(Fringe *fringe, uint32_t blue, Options *options, uint32_t wanted)
{
    Fold *fold = fringe->fold;
    while (options->scored < wanted) {
        bool is_new = options->scored == options->count;
        if (is_new && !add_option(fold, blue, options))
            break;
        if (!meter_admit(fringe->meter, fold->work))
            return false;
        uint32_t *fits = options->fits, state = fits[options->scored];
        bool apart = is_new && fringe->chart &&
                     chart_tells_apart(fringe->chart, fold->red[state], fold->blue[blue].node);
        int32_t score = apart ? FOLD_CONFLICT : fold_test(fold, state, blue);
        if (score == FOLD_CONFLICT) {
            fits[options->scored] = fits[--options->count];
            continue;
        }
        if (fringe->watch)
            watch_note_test(fringe->watch, blue);
        if (!options->scored || score > options->score || (score == options->score && state < fits[0])) {
            fits[options->scored] = fits[0];
            fits[0] = state;
            options->score = score;
        }
        options->scored++;
    }
    return true;
}

typedef struct {
    int32_t score;
    uint32_t mass, blue;
} Choice;

static bool beats(Choice a, Choice b)
{
    if (a.score != b.score)
        return a.score > b.score;
    return a.mass != b.mass ? a.mass > b.mass : a.blue < b.blue;
}

static void consider(const Fold *fold, uint32_t blue, const Options *options, Choice *best)
{
    Choice choice = {options->score, fold_blue_mass(fold, blue), blue};
    if (beats(choice, *best))
        *best = choice;
}

/* Promotes until every blue node fits some state, and leaves the best score met in `best`. */
static bool promote_misfits(Fringe *fringe, Choice *best)
{
    Fold *fold = fringe->fold;
    for (uint32_t settled = 0, blue; (blue = fold->blue[settled].later);) {
        Options *options = options_of(fringe, blue);
        if (!score_options(fringe, blue, options, 1))
            return false;
        if (options->scored) {
            consider(fold, blue, options, best);
            settled = blue;
        } else if (fringe->rules.max_states && fold->states >= fringe->rules.max_states) {
            return false;
        } else {
            clear_options(options);
            if (fringe->watch)
                watch_note_promotion(fringe->watch, blue);
            fold_promote(fold, blue);
        }
    }
    return true;
}

static bool find_best_merge(Fringe *fringe, Choice *best)
{
    Fold *fold = fringe->fold;
    for (uint32_t blue = fold_first_blue(fold); blue; blue = fold->blue[blue].later) {
        Choice at_most = {(int32_t)fold_blue_mass(fold, blue), fold_blue_mass(fold, blue), blue};
        if (blue != best->blue && !beats(at_most, *best))
            continue;
        Options *options = options_of(fringe, blue);
        if (!score_options(fringe, blue, options, UINT32_MAX))
            return false;
        consider(fold, blue, options, best);
    }
    return true;
}

bool blue_fringe_run(Fold *fold, const FringeRules *rules, Meter *meter)
{
    g_autoptr(GArray) options = g_array_new(false, true, sizeof(Options));
    g_array_set_clear_func(options, clear_options);
    g_autoptr(Watch) watch = fold->links ? watch_new(fold, make_stale, options) : NULL;
    g_autoptr(Chart) chart = fold->rows ? chart_new(fold->tree) : NULL;
    Fringe fringe = {fold, rules ? *rules : (FringeRules){0}, meter, options, .watch = watch, .chart = chart};
    for (uint64_t sharpened = fold->work;; fringe.round += !watch) {
        fold_commit(fold);
        fold_sharpen_sieve(fold, &sharpened);
        Choice best = {.score = -1};
        if (!promote_misfits(&fringe, &best) || !find_best_merge(&fringe, &best))
            return false;
        if (!best.blue)
            return true;
        Options *winner = &g_array_index(options, Options, best.blue);
        if (watch)
            watch_note_merge(watch, winner->fits[0], best.blue);
        fold_merge(fold, winner->fits[0], best.blue);
        clear_options(winner);
    }
}
