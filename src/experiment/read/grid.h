#pragma once

#include "base/settings.h"
#include "experiment/read/yaml_tree.h"

/* From YAML maps to settings. A list of values is an axis, the maps under `paired` are one axis together, and
 * those under `exclude` drop combinations. The keys of a map under `parameters` count like those beside it.
 */

/* One key's value in a combination. */
typedef struct {
    const Node *key, *value;
    bool on_axis, paired;
    bool is_parameter; /* it stands in the map under `parameters` */
} Binding;

/* Calls `visit` with the Bindings of each combination of a map, or of each map in a list. `what` names the
 * section in messages. Fails at once on more than `limit` combinations. */
typedef bool (*GridVisitor)(const Node *map, const GArray *bindings, void *context, GError **error);
bool grid_expand(const Node *maps, const char *what, size_t limit, GridVisitor visit, void *context,
                 GError **error);

/* How many combinations that would be, before `exclude`. */
double grid_size(const Node *maps);

const Binding *bindings_find(const GArray *bindings, const char *key);

/* Sets a value, or fails at its place. */
bool settings_bind(Settings *settings, const Node *key, const Node *value, GError **error);

/* Sets each in the settings that have its key; `more` may be NULL. A `count` is no axis. */
bool bindings_apply(const GArray *bindings, const char *what, Settings *settings, Settings *more,
                    GError **error);

/* Fails unless `key` is in one of the tables or among `others`. Both lists end with NULL. */
bool grid_check_key(const Node *key, const char *what, const Parameter *const *tables,
                    const char *const *others, GError **error);

/* Reads a map without axes. */
bool grid_read_plain(const Node *map, const char *what, Settings *settings, GError **error);

/* The maps under an `exclude`, and which of them have dropped anything. */
typedef struct {
    const Node *rules; /* or NULL */
    bool *used;
} Exclusions;

/* Those of a map. Fails unless they are a map of values, or a list of such. */
bool exclusions_read(const Node *map, Exclusions *exclusions, GError **error);
void exclusions_clear(Exclusions *exclusions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exclusions, exclusions_clear)

/* Whether `lookup`, which may return NULL, gives each key of some rule one of that rule's values. */
typedef const char *(*GridLookup)(const void *subject, const char *key);
bool exclusions_drop(const Exclusions *exclusions, GridLookup lookup, const void *subject);

/* The first rule that has dropped nothing, or NULL. */
const Node *exclusions_idle(const Exclusions *exclusions);
