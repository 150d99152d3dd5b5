#include "learn/method.h"

G_DEFINE_QUARK(fsmbench_method, method_error)

Settings *method_settings(const Method *method)
{
    Settings *settings = settings_new(method->parameters);
    for (const char *const *change = method->preset; change && *change; change++)
        if (!settings_assign(settings, *change, NULL))
            g_error("method '%s' refuses its own preset '%s'", method->name, *change);
    return settings;
}

bool method_resolve(const Method *method, Settings *settings, GError **error)
{
    return !method->resolve || method->resolve(settings, error);
}
