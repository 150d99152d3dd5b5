#pragma once

#include "automata/sample.h"
#include "base/settings.h"
#include "learn/search.h"

/* All that a method may know. It never sees the target. */
typedef struct {
    const Sample *sample;     /* free of contradictions unless `noise` is above 0 */
    const Settings *settings; /* resolved */
    uint32_t max_states;      /* 0 gives no bound and no hint */
    double noise;             /* the stated share of wrong outputs */
    uint64_t seed;
    uint32_t jobs; /* threads that it may use; under a budget of evaluations they never change the answer */
    const char *folder; /* where relative paths in the settings start; NULL for the current one */
    /* In place of `sample` and `max_states`, for a method that learns restarting automata. Sorted. */
    const struct Requirements *requirements;
} Task;

/* The ways in which `learn` can fail, beside any other error. */
#define METHOD_ERROR method_error_quark()
GQuark method_error_quark(void);
typedef enum {
    METHOD_ERROR_WRONG, /* the answer was offered and is graded as usual, but deserves the message */
    METHOD_ERROR_TIMEOUT,
    METHOD_ERROR_CRASHED,
    METHOD_ERROR_MEMORY,
    METHOD_ERROR_UNREADABLE,
} MethodError;

typedef struct {
    const char *name, *summary;
    const Parameter *parameters;
    const char *const *preset; /* "NAME=VALUE" changes to the defaults, NULL-terminated; optional */
    bool proves_minimum;       /* it goes on to the minimum, whatever the harness would settle for */
    bool learns_restarting;    /* its answers are restarting automata, not Machines */
    bool runs_outside;         /* its work happens in another program, so it is charged wall time */

    /* Optional. Fills in the "auto" values that follow from other settings, and fails on an impossible
     * combination. Called once, before any run. */
    bool (*resolve)(Settings *settings, GError **error);

    /* Optional. Appends newly allocated paths of the outside files that these settings name, whose contents
     * belong to a run's identity. Fails on a missing program. `folder` is as in Task. */
    bool (*add_outside_files)(const Settings *settings, const char *folder, GPtrArray *paths, GError **error);

    /* Offers each better answer to `search`, and returns when told to stop or when more search looks
     * futile. Finding nothing is no error. */
    bool (*learn)(const Task *task, Search *search, GError **error);

    /* A run's fingerprint covers `source`, the files that `add_sources` appends for these settings, and
     * all that they include; a header brings its namesake .c file. */
    const char *source; /* __FILE__ */
    void (*add_sources)(const Settings *settings, GPtrArray *sources);
} Method;

/* The defaults with the preset applied, not yet resolved. */
Settings *method_settings(const Method *method);
bool method_resolve(const Method *method, Settings *settings, GError **error);
