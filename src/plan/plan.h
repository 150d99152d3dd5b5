#pragma once

#include "formats/document.h"
#include "learn/method.h"
#include "plan/values.h"

/* An experiment with every axis expanded and every value checked. Its runs are never listed: they are
 * cells x targets of the cell x repeats x methods. Ids are those of store/schema.c.
 *
 * A plan from a database describes what ran, perhaps under another build. It lacks the fields that are marked
 * "to run" until `plan_make_runnable` fills them in. */

typedef struct Plan Plan;
typedef struct ProblemKind ProblemKind;

/* What a plan knows of a target without drawing anything. */
typedef struct {
    const char *kind; /* a constant: "mealy", "restarting", ... */
    uint32_t states;  /* m; 0 when there is no target */
    uint32_t inputs, outputs;
    bool brings_sample;   /* the experiment's `samples` do not apply */
    uint64_t digest;      /* of all that a file means, and of nothing else, such as comments or line ends */
    uint64_t test_digest; /* the same of its test file, or 0 */
    bool omits_inputs;    /* runs see only some of a wide circuit's vectors, and so cannot be `equivalent` */
} TargetFacts;

typedef struct {
    TargetFacts facts;
    Document *document; /* NULL for a random target */
    Document *test;     /* the entry's `test` file, or NULL */
    Values *options;    /* how the files are read, or a generator other than the usual; may be NULL */
} TargetSource;

/* One file, or the random targets of one shape. */
typedef struct {
    uint64_t seed; /* from its shape or its file's meaning */
    int64_t id;    /* from that and its test file */
    char *name;
    const ProblemKind *problem; /* to run, as are the documents and contents */
    TargetSource source;
    uint32_t copy; /* how many files of the plan hold the same, and come earlier by path */
    char *file, *test_file;
    GBytes *content, *test_content;
} Family;

/* A way to draw a sample. Each of `samples.count` is one. */
typedef struct {
    Settings *settings; /* of `sample_parameters` */
    uint32_t number;    /* of the sample, from 1 */
    char *name;         /* what an instance adds to its target's name */
    uint64_t hash;      /* of the number and the settings that are not at their default */
} Sampling;

typedef struct {
    int64_t id;
    Family *family;
    const Sampling *sampling;
    uint32_t count; /* of targets */
    uint32_t line;  /* of its entry in the experiment's file, or 0 */
    uint64_t fingerprint;
} Cell;

typedef struct {
    const char *path; /* interned */
    uint64_t stamp;   /* of its inode, size and time when it was hashed */
} OutsideFile;

/* A method as the experiment sets it up. */
typedef struct {
    int64_t id;
    const Plan *plan;
    uint32_t position; /* in the list that holds it */
    char *label;
    size_t stem;        /* the length of the label without the values of its axes */
    const char *name;   /* of the method */
    Values *values;     /* all its settings and rules */
    Values *parameters; /* those that only fill an outside program's placeholders, or NULL */
    Values *axes;       /* those that its entry varies */
    uint32_t twin;      /* how many earlier contenders have the same id, and so run for it */
    uint64_t fingerprint;
    /* To run. */
    const Method *method;
    Settings *settings; /* resolved */
    Settings *rules;    /* of `rule_parameters`: max_states, stop, feedback */
    uint64_t seed;
    GArray *files;          /* of OutsideFile: the programs and files that its settings name */
    uint64_t outside_files; /* a hash of their contents */
} Contender;

struct Plan {
    int64_t id;
    char *name, *folder, *yaml;
    char *file;                                  /* that it was read from, for messages */
    GPtrArray *plots;                            /* Values for each entry; NULL without the section */
    Settings *settings, *rules, *budget, *slurm; /* of the tables in keys.h */
    int64_t used; /* when a stored plan last became the latest, in microseconds since 1970; else 0 */
    uint64_t seed;
    uint32_t repeats;
    bool learns_restarting; /* so files of labelled words are read as requirements, and DFAs as languages */
    double seconds;         /* 0 for no limit */
    uint64_t evaluations;   /* 0 for no limit */
    GPtrArray *families, *samplings, *contenders;
    GArray *cells;
    const Contender *reference; /* or NULL */
    uint64_t instances, runs;
};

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

/* Empty ones, which the plan owns. */
Family *plan_add_family(Plan *plan);
Contender *plan_add_contender(Plan *plan);

/* Takes over the settings. */
const Sampling *plan_add_sampling(Plan *plan, Settings *settings, uint32_t number);

/* Gives it the method's defaults and the plan's rules. */
void contender_use(Contender *contender, const Method *method);

/* Brings `values` and `axes` up to date with its settings. */
void contender_describe(Contender *contender);

/* Resolves its settings, with paths taken from the plan's folder. */
bool contender_resolve(Contender *contender, GError **error);

/* Fails if one of its outside files has been written since `contender_resolve`. */
bool contender_check_files(const Contender *contender, GError **error);

/* Copies the settings' values into the plan's own fields. */
void plan_apply_settings(Plan *plan);

/* What users call a plan: the last digits of its id. Interned. */
const char *plan_tag(const Plan *plan);

/* The name of a random target's generator; NULL for the usual one, and for a file. */
const char *source_generator(const TargetSource *source);

/* A random target's name ends with its number. The caller frees it. */
char *family_target_name(const Family *family, uint32_t number);
