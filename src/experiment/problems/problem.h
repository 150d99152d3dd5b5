#pragma once

#include "automata/scores.h"
#include "plan/plan.h"
#include "store/record.h"

/* The table through which the runner reaches generation, grading and text form. A new kind of problem is
 * one file and one line in problem_registry.c. */

typedef struct {
    uint32_t sequences, length;  /* of the sample: how many, and the longest */
    double baseline;             /* a one-state machine's accuracy, or NOT_APPLICABLE */
    Scores no_answer;            /* 0 where there is something to test on */
    double coverage;             /* as in Measures */
    int64_t outputs;             /* distinct ones in the sample */
    uint32_t most_solved_states; /* NONE for any number */
} InstanceFacts;

static inline Grades grades_with_scores(Grades grades, Scores scores)
{
    _Static_assert((int)NO_SCORE == (int)NOT_APPLICABLE, "a missing score is stored as NULL");
    return (Grades){grades.solved,        grades.compact,     grades.equivalent,  scores.accuracy,
                    scores.step_accuracy, scores.sensitivity, scores.specificity, scores.bcr};
}

/* A document stays empty where there is no such thing. */
typedef struct {
    Document target, sample, tests;
} InstanceView;

/* One run, as the kind sees it. */
typedef struct {
    const Method *method;
    const Settings *settings;
    uint64_t seed;
    SearchLimits limits; /* the budget, with the bound and the goal that follow from m */
    bool feedback;       /* `feedback: counterexamples` */
    const char *folder;  /* as in Task */
    bool unbounded;      /* `max_states: none` */
} Trial;

typedef struct {
    Search *search;               /* holds the answer; that of the last round, if there are several */
    uint64_t earlier_evaluations; /* spent in the rounds before it */
    double earlier_seconds;
    uint32_t rounds; /* 0 without feedback */
} Attempt;

struct ProblemKind {
    const char *source; /* __FILE__, for the fingerprint */
    bool gives_feedback;

    /* While planning. */
    bool (*claims)(const Document *document);
    bool (*describe)(const TargetSource *source, TargetFacts *facts, GError **error);
    bool (*suits)(const Method *method);
    /* Optional. The value that "auto" stands for in a sample key, or NULL if that is not fixed. */
    const char *(*usual_value)(const TargetSource *source, const Settings *samples, const char *key);
    /* Optional. Fails where it is plain, without drawing, that no such sample exists. */
    bool (*check)(const TargetSource *source, const Settings *samples, GError **error);
    /* Optional. Whether drawing may fail though `check` passed, and so is tried before the first run. */
    bool (*may_not_draw)(const TargetSource *source, const Settings *samples);

    /* A target holds its test set, and an instance its sample. Each may borrow from what it was made of.
     * Workers keep both from one run to the next. */
    void *(*target_new)(const TargetSource *source, uint64_t seed, GError **error);
    void *(*instance_new)(void *target, const Sampling *sampling, uint64_t seed, InstanceFacts *facts,
                          GError **error);
    GDestroyNotify target_free, instance_free;

    /* The timed part: makes a Search and calls the method. It must leave the instance as it was. The caller
     * frees `attempt->search`, also after a failure. */
    bool (*learn)(const void *instance, const Trial *trial, Attempt *attempt, GError **error);

    /* Replays an answer with the plain simulator. The grades arrive as those of no answer: 0, or
     * NOT_APPLICABLE. */
    void (*grade)(void *instance, const void *answer, Grades *grades);
    /* The answer as `infer` prints it. */
    GString *(*render)(const void *answer, GError **error);
    /* Fills in a zeroed view with borrowed pointers. */
    void (*view)(const void *instance, InstanceView *view);
};
