#include "learn/evolve/operators.h"

#include "learn/evolve/anneal.h"
#include "learn/evolve/cascade/cascade_search.h"
#include "learn/evolve/cascade/moments.h"
#include "learn/evolve/constants.h"
#include "learn/evolve/exploration.h"
#include "learn/evolve/homing.h"
#include "learn/evolve/merge.h"
#include "learn/evolve/mutation.h"
#include "learn/evolve/soften.h"
#include "learn/evolve/walks/walk_search.h"

static bool always(G_GNUC_UNUSED const Space *space)
{
    return true;
}

static bool is_noisy(const Space *space)
{
    return space->tree->model->noisy;
}

static bool is_clean(const Space *space)
{
    return !is_noisy(space);
}

static bool regrows(const Space *space)
{
    return space->regrows;
}

static bool can_home(const Space *space)
{
    return space->homes && is_clean(space);
}

static bool has_words(const Space *space)
{
    return space->tree->prefixes->kind == KIND_DFA;
}

static bool has_traces(const Space *space)
{
    return !has_words(space);
}

static bool can_soften(const Space *space)
{
    return has_traces(space) || space->tree->inputs > 2;
}

static bool has_cores(const Space *space)
{
    return space->regrows && endings_suit(space->tree);
}

/* Each move of annealing walks much of the sample. */
static bool is_short(const Space *space)
{
    return space->task->sample->steps <= MOST_ANNEALED_STEPS;
}

static bool has_habits(const Space *space)
{
    return space->regrows && space->tree->mealy && space->tree->inputs > 2;
}

static bool has_flags(const Space *space)
{
    return space->designed && moments_suits(space->tree);
}

static bool has_walks(const Space *space)
{
    return space->walks;
}

/* With two symbols, those that leave a state say too little about it. */
static bool has_wide_walks(const Space *space)
{
    return space->walks && space->tree->inputs > 2;
}

enum {
    DEEPENS = QUOTA_DOUBLES,
    WIDENS = DEEPENS | RUNS_ALONE,
    FOUNDER = WIDENS | MUST_FINISH,
    TRAINER = DEEPENS | DEAR_ON_WORDS,
    RUSH = 30000, /* a share that leaves next to nothing to the others */
};

/* Of operators that are equally due, the earlier goes first. */
/* clang-format off */
const Operator operators[OPERATORS] = {
    /*                                                             traces  wide  long words explained walks */
    {"merge",   is_clean,         merge_by_rpni,        FOUNDER, {RUSH, RUSH, RUSH, RUSH, RUSH,   10}},
    {"merge",   is_clean,         merge_by_edsm,        FOUNDER, {3000, 3000, 3000, 3000, 3000,   10}},
    {"walks",   has_words,        walk_search_begin,    FOUNDER, { 100,  100,  100,  100,  400,    0}},
    {"homing",  can_home,         homing_by_context,    DEEPENS, {   0,    0,   10,    0,    8,    0}},
    {"soften",  can_soften,       soften,               TRAINER, {  25,  100,   80,    0,   70,    0}},
    {"anneal",  is_short,         anneal_tables,        DEEPENS, {   0,  140,    0,    0,  100,    0}},
    {"cascade", has_flags,        cascade_search,       DEEPENS, {   0,    0,    0,    0,  400,    0}},
    {"remerge", always,           explore_by_remerging, DEEPENS, { 110,   45,    4,    4,   14,    0}},
    {"regrow",  regrows,          explore_by_probing,   0,       {   8,    4,    2,    2,    8,    0}},
    {"regrow",  regrows,          explore_by_beam,      WIDENS,  {  15,    8,    2,    5,    4,   12}},
    {"core",    has_cores,        explore_from_core,    WIDENS,  {   0,   80,    0,  400,    4,    2}},
    {NULL,      always,           mutate_by_remerging,  0,       {   4,    4,    6,    2,   70,    4}},
    {"regrow",  regrows,          mutate_by_regrowing,  0,       {   3,    3,    0,    2,   27,    4}},
    {"habits",  has_habits,       mutate_by_habits,     0,       {   0,  120,    0,    0,  120,    0}},
    {"join",    always,           mutate_by_joining,    0,       {   2,    2,    2,    0,   20,    0}},
    {"split",   is_noisy,         mutate_by_splitting,  0,       {   4,    4,    6,    2,   30,    0}},
    {"restart", always,           explore_and_improve,  0,       {   0,    0,    0,    0,   15,    0}},
    {NULL,      has_walks,        walk_search_mutate,   0,       {  50,  200,    0,  400,  100,   45}},
    {"regrow",  has_walks,        walk_search_by_beam,  WIDENS,  {  50,  200,    0,  400,   60,   35}},
    {"soften",  has_wide_walks,   walk_search_soften,   0,       {   0,  600,    0,    0,  160,  100}},
};
/* clang-format on */
