#pragma once

#include <glib.h>
#include <stdbool.h>

/* Aliases count as what they stand for. */
enum { YAML_MAX_DEPTH = 32, YAML_MAX_NODES = 2000000, YAML_MAX_BYTES = 16 << 20, YAML_MAX_ANCHORS = 1000 };

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeType;

typedef struct Node Node;
struct Node {
    NodeType type;
    const char *text; /* of a scalar */
    GPtrArray *items; /* of a list, or the values of a map */
    const Node *key;  /* of a value in a map */
    const char *origin;
    unsigned line, column; /* 0 for what came from the command line */
};

/* One YAML document with its aliases and `<<` keys expanded, and no key repeated. It owns its nodes. */
typedef struct YamlTree YamlTree;

YamlTree *yaml_tree_read(const char *path, GError **error);
void yaml_tree_free(YamlTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlTree, yaml_tree_free)

/* NULL for an empty file. */
Node *yaml_tree_root(const YamlTree *tree);
/* The file's text. */
const char *yaml_tree_source(const YamlTree *tree);

/* More nodes for the tree, not yet linked to its root. Messages place them at `origin`. */
Node *yaml_tree_parse(YamlTree *tree, const char *origin, const char *text, GError **error);
Node *yaml_tree_node(YamlTree *tree, const char *origin, NodeType type, const char *text);

/* The value of a map's key, or NULL. */
Node *node_get(const Node *map, const char *key);

/* A list's items, or any other node as a list of one. */
guint node_count(const Node *node);
Node *node_at(const Node *node, guint position);

/* Both put "FILE:LINE:COLUMN: " before the message, and return false. */
bool node_fail(const Node *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool node_blame(const Node *node, GError **error);
