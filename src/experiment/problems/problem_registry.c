#include "experiment/problems/problem_registry.h"

#include "formats/restarting/plain_words.h"

/* The first makes the random targets. */
#define PROBLEM_KINDS(X) \
    X(machines)          \
    X(languages)         \
    X(requirements)      \
    /* end */

#define DECLARE(name) extern const ProblemKind name##_problem;
#define POINT_AT(name) &name##_problem,

PROBLEM_KINDS(DECLARE)

const ProblemKind *problem_kind_for(const Document *document)
{
    static const ProblemKind *const KINDS[] = {PROBLEM_KINDS(POINT_AT)};
    for (size_t k = 0; k < G_N_ELEMENTS(KINDS); k++)
        if (!document || KINDS[k]->claims(document))
            return KINDS[k];
    return NULL;
}

bool problem_pose_as_language(Document *document, GError **error)
{
    return document_turn_into_language(document, error);
}
