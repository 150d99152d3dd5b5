#pragma once

#include "experiment/read/yaml_tree.h"

/* Applies "dotted.key=VALUE" to a tree whose root is a map. The value is YAML. In a list, a step picks the
 * entry of that number (from 1), or those of that `name` or `use`; any other step goes on in each entry. */
bool override_apply(YamlTree *tree, const char *assignment, GError **error);
