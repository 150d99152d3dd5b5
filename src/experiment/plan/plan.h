#pragma once

#include "experiment/run/problem.h"

/* An experiment with every axis expanded and every value checked. Its runs are never listed: they are
 * cells x targets of the cell x repeats x methods. Ids are those of store/schema.c. */

/* One file, or the random targets of one shape. */
typedef struct {
    uint64_t seed; /* from its shape or its file's meaning */
    int64_t id;    /* from that and its test file */
    char *name;
    const ProblemKind *problem;
    TargetSource source;
    uint32_t copy; /* how many files of the plan hold the same, and come earlier by path */
    char *file, *test_file;
    GBytes *content, *test_content;
} Family;

/* A way to draw samples. */
typedef struct {
    Settings *settings; /* of `sample_parameters` */
    char *name;         /* what an instance adds to its target's name */
    uint64_t hash;      /* of the settings that are not at their default */
} Sampling;

typedef struct {
    int64_t id;
    const Family *family;
    const Sampling *sampling;
    uint32_t count; /* of targets */
    uint32_t line;  /* of its entry in the experiment's file, or 0 */
    uint64_t fingerprint;
} Cell;

/* A method as the experiment sets it up. */
typedef struct {
    int64_t id;
    char *label;
    size_t stem; /* the length of the label without the values of its axes */
    const Method *method;
    Settings *settings;     /* resolved */
    Settings *rules;        /* of `rule_parameters`: max_states, stop, feedback */
    char **axes;            /* the names of the settings that its entry varies */
    uint32_t twin;          /* how many earlier contenders have the same id, and so run for it */
    uint64_t outside_files; /* a hash of the programs and files that its settings name */
    uint64_t fingerprint, seed;
} Contender;

typedef struct {
    int64_t id;
    char *name, *folder, *yaml;
    char *file;                                  /* that it was read from, for messages */
    char *plots;                                 /* JSON, or NULL */
    Settings *settings, *rules, *budget, *slurm; /* of the tables in keys.h */
    int64_t used; /* as in the store, for a plan that was loaded from it; else 0 */
    uint64_t seed;
    uint32_t repeats;
    bool learns_restarting; /* so files of labelled words are read as requirements, and DFAs as languages */
    double seconds;         /* 0 for no limit */
    uint64_t evaluations;   /* 0 for no limit */
    GPtrArray *families, *samplings, *contenders;
    GArray *cells;
    const Contender *reference; /* or NULL */
    uint64_t instances, runs;
} Plan;

/* One run of a plan. */
typedef struct {
    uint32_t cell, contender; /* positions, from 0 */
    uint32_t number, repeat;  /* from 1 */
} Job;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

static inline const Cell *plan_cell(const Plan *plan, uint32_t position)
{
    return &g_array_index(plan->cells, Cell, position);
}

static inline const Contender *plan_contender(const Plan *plan, uint32_t position)
{
    return plan->contenders->pdata[position];
}

/* A family that the plan owns, of random targets or of a file's content. Neither has a name yet. */
Family *plan_add_random_family(Plan *plan, const char *kind, uint32_t states, uint32_t inputs,
                               uint32_t outputs);
Family *plan_add_file_family(Plan *plan, const char *file, GBytes *content, const char *test_file,
                             GBytes *test_content, GError **error);

/* Takes over the settings. */
const Sampling *plan_add_sampling(Plan *plan, Settings *settings);

/* With the method's defaults and the plan's rules. */
Contender *plan_add_contender(Plan *plan, const Method *method);
/* Resolves its settings, with paths taken from the plan's folder. */
bool contender_resolve(const Plan *plan, Contender *contender, GError **error);

/* Copies the settings' values into the plan's own fields. */
void plan_apply_settings(Plan *plan);

/* A random target's name ends with its number. The caller frees it. */
char *family_target_name(const Family *family, uint32_t number);
