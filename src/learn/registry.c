#include "learn/registry.h"

#include "base/suggest.h"

/* One line for each method, naming its `const Method NAME_method`. */
/* clang-format off */
#define EACH_METHOD(X) \
    X(evolve) \
    X(soft) \
    X(ga) \
    X(reference) \
    X(holland) \
    X(hill_climb) \
    X(anneal) \
    X(gig) \
    X(rpni) \
    X(edsm) \
    X(exact) \
    X(hoffmann) \
    X(restarting) \
    X(command) \
    /* end */
/* clang-format on */

#define DECLARE(name) extern const Method name##_method;
EACH_METHOD(DECLARE)

const Method *method_at(size_t position)
{
#define LIST(name) &name##_method,
    static const Method *const methods[] = {EACH_METHOD(LIST) NULL};
    return position < G_N_ELEMENTS(methods) ? methods[position] : NULL;
}

static const char *method_name(size_t position)
{
    return method_at(position) ? method_at(position)->name : NULL;
}

const Method *method_find(const char *name, GError **error)
{
    size_t position = 0;
    return name_find(method_name, "method", name, &position, error) ? method_at(position) : NULL;
}
