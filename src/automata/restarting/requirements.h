#pragma once

#include "automata/restarting/simulator.h"
#include "automata/sample.h"

/* The most that an answer may have; NONE where there is no bound. */
typedef struct {
    uint32_t states; /* counting both halting ones */
    uint32_t lookahead;
    uint32_t instructions; /* as `restarting_instructions` counts them */
} Bounds;

#define NO_BOUNDS ((Bounds){NONE, NONE, NONE})

bool bounds_admit(Bounds bounds, const RestartingAutomaton *automaton);

typedef enum {
    REQUIRE_REJECT = REJECT,
    REQUIRE_ACCEPT = ACCEPT,
    REQUIRE_PROHIBIT,
    REQUIRE_PREFER,
    REQUIREMENT_KINDS,
} RequirementKind;

/* "reject", "accept", "prohibit", "prefer", then NULL. */
const char *requirement_kind_name(size_t kind);

/* A word to accept or reject, or a simplification that one cycle must or must not be able to make. */
typedef struct {
    RequirementKind kind;
    Word word, result;
    uint32_t line; /* where it stands in its file, or 0 */
} Requirement;

static inline bool is_simplification(RequirementKind kind)
{
    return kind >= REQUIRE_PROHIBIT;
}

static inline bool is_positive(RequirementKind kind)
{
    return kind == REQUIRE_ACCEPT || kind == REQUIRE_PREFER;
}

typedef struct Requirements {
    Alphabet *alphabet;
    Bounds bounds;
    uint32_t count, of_kind[REQUIREMENT_KINDS];
    GArray *entries;
    Words words;
} Requirements;

Requirements *requirements_new(const Alphabet *alphabet);
void requirements_free(Requirements *requirements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Requirements, requirements_free)

/* Copies the words, which must not belong to these requirements. */
void requirements_add(Requirements *requirements, Requirement requirement);
Requirement requirements_at(const Requirements *requirements, uint32_t index);
/* The length of the longest word, once they are sorted. */
uint32_t requirements_longest(const Requirements *requirements);

/* A copy over `alphabet`, matching symbols by name; those that it lacks become FOREIGN_LETTER. */
Requirements *requirements_translate(const Requirements *requirements, const Alphabet *alphabet);

/* The labelled words of a DFA's sample. `file` is for messages. */
Requirements *requirements_from_sample(const Sample *sample, const char *file, GError **error);
/* The words alone, as a DFA's sample. */
Sample *requirements_to_sample(const Requirements *requirements);

/* Puts shorter words first and drops repeats, as methods expect. Fails when no automaton can meet two of the
 * requirements, or three, naming their lines. */
bool requirements_sort(Requirements *requirements, const char *file, GError **error);

/* Whether the loaded automaton accepts the word, or can make the simplification. */
static inline Verdict requirement_verdict(Simulator *simulator, const Requirement *requirement)
{
    return is_simplification(requirement->kind)
               ? simulator_reduces(simulator, requirement->word, requirement->result)
               : simulator_judge(simulator, requirement->word);
}

/* An undecided word meets no requirement. */
static inline bool requirement_met(Simulator *simulator, const Requirement *requirement)
{
    return requirement_verdict(simulator, requirement) ==
           (is_positive(requirement->kind) ? VERDICT_ACCEPT : VERDICT_REJECT);
}

/* Whether it holds a FOREIGN_LETTER. No simulator may run it then, and it counts as unmet. */
bool requirement_is_foreign(const Requirement *requirement);

/* How many requirements an automaton over the same alphabet does not meet, and the share that it does. */
uint32_t requirements_unmet(const Requirements *requirements, const RestartingAutomaton *automaton);
double requirements_accuracy(const Requirements *requirements, const RestartingAutomaton *automaton);
/* The accuracy of accepting everything or rejecting everything, whichever is higher. */
double requirements_baseline(const Requirements *words);
