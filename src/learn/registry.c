#include "learn/registry.h"

#include "base/error.h"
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

const Method *method_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Method *method; (method = method_at(names->len)); g_ptr_array_add(names, (char *)method->name))
        if (g_ascii_strcasecmp(method->name, name) == 0)
            return method;
    g_autofree char *hint = suggest_among(name, names);
    fail(error, "unknown method '%s'%s", name, hint);
    return NULL;
}
