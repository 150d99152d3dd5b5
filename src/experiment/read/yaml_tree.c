#include "experiment/read/yaml_tree.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <yaml.h>

struct YamlTree {
    Node *root;
    GPtrArray *nodes;
    GStringChunk *texts;
    GString *source;
    size_t bytes;
};

typedef struct {
    YamlTree *tree;
    yaml_document_t document;
    const char *origin;
    bool has_lines;
} Reader;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)

Node *node_get(const Node *map, const char *key)
{
    for (guint i = 0; map->type == NODE_MAP && i < map->items->len; i++) {
        Node *value = map->items->pdata[i];
        if (g_str_equal(value->key->text, key))
            return value;
    }
    return NULL;
}

guint node_count(const Node *node)
{
    return node->type == NODE_LIST ? node->items->len : 1;
}

Node *node_at(const Node *node, guint position)
{
    return node->type == NODE_LIST ? node->items->pdata[position] : (Node *)node;
}

bool node_blame(const Node *node, GError **error)
{
    if (node->line)
        g_prefix_error(error, "%s:%u:%u: ", node->origin, node->line, node->column);
    else
        g_prefix_error(error, "%s: ", node->origin);
    return false;
}

bool node_fail(const Node *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail(error, "%s", message);
    return node_blame(node, error);
}

static void node_free(void *pointer)
{
    Node *node = pointer;
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_free(node);
}

Node *yaml_tree_node(YamlTree *tree, const char *origin, NodeType type, const char *text)
{
    Node *node = g_new0(Node, 1);
    node->type = type;
    node->origin = g_string_chunk_insert_const(tree->texts, origin);
    if (type == NODE_SCALAR) {
        node->text = g_string_chunk_insert(tree->texts, text);
        tree->bytes += strlen(text);
    } else {
        node->items = g_ptr_array_new();
    }
    g_ptr_array_add(tree->nodes, node);
    return node;
}

static Node place_of(const Reader *reader, yaml_mark_t mark)
{
    return (Node){
        .origin = reader->origin, .line = reader->has_lines ? mark.line + 1 : 0, .column = mark.column + 1};
}

/* The usual causes of a syntax error, on its line or the one before, which libyaml's message hides. */
static const char *usual_cause(const GString *source, unsigned line)
{
    static const char *const CAUSES[][2] = {
        {"^ *\t", "; YAML is indented with blanks, not tabs"},
        {"\u00a0", "; there is a no-break space here, which YAML does not take for a blank"},
        {"^[^#\"']*[ ,[]\\*\\W", "; put a pattern that starts with * in quotes"},
        {"^([^#\"']*[ ,{])?[a-z_]+:[^\\s/]", "; a key's colon needs a blank after it"},
        {"^```", "; leave out the lines of backquotes"},
    };
    g_auto(GStrv) lines = g_strsplit(source->str, "\n", line + 1);
    for (size_t c = 0; c < G_N_ELEMENTS(CAUSES); c++)
        for (unsigned l = MAX(line, 2) - 2; l < MIN(line, g_strv_length(lines)); l++)
            if (g_regex_match_simple(CAUSES[c][0], lines[l], G_REGEX_RAW, 0))
                return CAUSES[c][1];
    return "";
}

static bool fail_syntax(const Reader *reader, const yaml_parser_t *parser, GError **error)
{
    if (parser->error == YAML_READER_ERROR)
        return fail_at(error, reader->origin, 0, "not YAML text: %s at byte %zu", parser->problem,
                       parser->problem_offset);
    Node place = place_of(reader, parser->problem_mark);
    const char *cause = usual_cause(reader->tree->source, place.line);
    if (parser->context)
        return node_fail(&place, error, "%s (%s from line %zu)%s", parser->problem, parser->context,
                         parser->context_mark.line + 1, cause);
    return node_fail(&place, error, "%s%s", parser->problem, cause);
}

/* Refuses repeated keys, and replaces `<<` by the keys that the map lacks. */
static bool finish_map(Node *map, GError **error)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < map->items->len; i++) {
        const Node *value = map->items->pdata[i], *key = value->key;
        /* Between braces, both are keys without a value. */
        if (value->type == NODE_SCALAR && !*value->text && g_ascii_isdigit(*key->text))
            return node_fail(key, error, "a comma ends a value: write 0.5 and 1000, not 0,5 and 1,000");
        if (value->type == NODE_SCALAR && !*value->text && strchr(key->text, ':'))
            return node_fail(key, error, "the colon in '%s' needs a blank after it", key->text);
        const Node *earlier = g_hash_table_lookup(keys, key->text);
        if (earlier)
            return node_fail(key, error, "repeated key '%s' (first on line %u)", key->text, earlier->line);
        g_hash_table_insert(keys, (void *)key->text, (void *)key);
    }
    Node *bases = node_get(map, "<<");
    g_ptr_array_remove(map->items, bases);
    for (guint b = 0; bases && b < node_count(bases); b++) {
        const Node *base = node_at(bases, b);
        if (base->type != NODE_MAP)
            return node_fail(bases->key, error, "'<<' takes a map or a list of maps");
        for (guint i = 0; i < base->items->len; i++) {
            Node *value = base->items->pdata[i];
            if (g_hash_table_add(keys, (void *)value->key->text))
                g_ptr_array_add(map->items, value);
        }
    }
    return true;
}

static bool check_limits(const Node *place, int depth, size_t nodes, size_t bytes, GError **error)
{
    if (depth > YAML_MAX_DEPTH)
        return node_fail(place, error, "nested deeper than the limit of %d levels, or within itself",
                         YAML_MAX_DEPTH);
    return (nodes <= YAML_MAX_NODES && bytes <= YAML_MAX_BYTES) ||
           node_fail(place, error, "with its aliases expanded, it is past the limit of %d values or %d MB",
                     YAML_MAX_NODES, YAML_MAX_BYTES >> 20);
}

/* A copy of libyaml's node, in which each alias has a copy of its own, so that `--set` changes one place. */
static Node *copy_node(Reader *reader, int index, int depth, GError **error)
{
    YamlTree *tree = reader->tree;
    const yaml_node_t *from = yaml_document_get_node(&reader->document, index);
    NodeType type = from->type == YAML_SCALAR_NODE     ? NODE_SCALAR
                    : from->type == YAML_SEQUENCE_NODE ? NODE_LIST
                                                       : NODE_MAP;
    Node *node = yaml_tree_node(tree, reader->origin, type,
                                type == NODE_SCALAR ? (char *)from->data.scalar.value : NULL);
    Node place = place_of(reader, from->start_mark);
    node->line = place.line;
    node->column = place.column;
    if (!check_limits(node, depth, tree->nodes->len, tree->bytes, error))
        return NULL;
    for (int i = 0; type == NODE_LIST && from->data.sequence.items.start + i < from->data.sequence.items.top;
         i++) {
        Node *item = copy_node(reader, from->data.sequence.items.start[i], depth + 1, error);
        if (!item)
            return NULL;
        g_ptr_array_add(node->items, item);
    }
    for (int i = 0; type == NODE_MAP && from->data.mapping.pairs.start + i < from->data.mapping.pairs.top;
         i++) {
        const Node *key = copy_node(reader, from->data.mapping.pairs.start[i].key, depth + 1, error);
        if (key && key->type != NODE_SCALAR)
            return node_fail(key, error, "a key must be a word (put text that starts with { in quotes)"),
                   NULL;
        Node *value =
            key ? copy_node(reader, from->data.mapping.pairs.start[i].value, depth + 1, error) : NULL;
        if (!value)
            return NULL;
        value->key = key;
        g_ptr_array_add(node->items, value);
    }
    return type != NODE_MAP || finish_map(node, error) ? node : NULL;
}

/* libyaml's loader has no limits, and takes quadratic time on deep nesting and on many anchors. */
static bool check_size(const Reader *reader, yaml_parser_t *parser, GError **error)
{
    int depth = 0, nodes = 0, anchors = 0;
    for (yaml_event_t event; yaml_parser_parse(parser, &event);) {
        yaml_event_type_t type = event.type;
        bool opens = type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth += opens - (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT);
        nodes += opens || type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT;
        /* All three kinds of node have their anchor first. */
        anchors += (opens || type == YAML_SCALAR_EVENT) && event.data.scalar.anchor;
        Node place = place_of(reader, event.start_mark);
        yaml_event_delete(&event);
        if (anchors > YAML_MAX_ANCHORS)
            return node_fail(&place, error, "more than the limit of %d anchors", YAML_MAX_ANCHORS);
        if (!check_limits(&place, depth, nodes, 0, error))
            return false;
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
    return fail_syntax(reader, parser, error);
}

static bool parse(Reader *reader, const char *text, size_t length, Node **root, GError **error)
{
    g_auto(yaml_parser_t) checker = {0}, loader = {0};
    yaml_parser_initialize(&checker);
    yaml_parser_initialize(&loader);
    yaml_parser_set_input_string(&checker, (const unsigned char *)text, length);
    yaml_parser_set_input_string(&loader, (const unsigned char *)text, length);
    if (!check_size(reader, &checker, error))
        return false;
    while (yaml_parser_load(&loader, &reader->document)) {
        bool at_end = !yaml_document_get_root_node(&reader->document);
        Node *node = at_end ? NULL : copy_node(reader, 1, 1, error);
        yaml_document_delete(&reader->document);
        if (!node)
            return at_end;
        if (node->type == NODE_SCALAR && !*node->text)
            continue;
        if (*root)
            return node_fail(node, error, "a second YAML document; a file holds one experiment");
        *root = node;
    }
    return fail_syntax(reader, &loader, error);
}

Node *yaml_tree_parse(YamlTree *tree, const char *origin, const char *text, GError **error)
{
    Node *root = NULL;
    if (!parse(&(Reader){.tree = tree, .origin = origin}, text, strlen(text), &root, error))
        return NULL;
    return root ? root : yaml_tree_node(tree, origin, NODE_SCALAR, "");
}

/* In pieces, so that an endless or huge file is refused without being held. */
static bool read_source(const char *path, GString *source, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_at(error, path, 0, "%s", g_strerror(errno));
    char piece[BUFSIZ];
    for (size_t got; source->len <= YAML_MAX_BYTES && (got = fread(piece, 1, sizeof piece, file));)
        g_string_append_len(source, piece, got);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return fail_at(error, path, 0, "%s", g_strerror(cause));
    return source->len <= YAML_MAX_BYTES ||
           fail_at(error, path, 0, "larger than the limit of %d MB", YAML_MAX_BYTES >> 20);
}

YamlTree *yaml_tree_read(const char *path, GError **error)
{
    g_autoptr(YamlTree) tree = g_new0(YamlTree, 1);
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    tree->texts = g_string_chunk_new(BUFSIZ);
    tree->source = g_string_new(NULL);
    Reader reader = {.tree = tree, .origin = path, .has_lines = true};
    if (!read_source(path, tree->source, error) ||
        !parse(&reader, tree->source->str, tree->source->len, &tree->root, error))
        return NULL;
    return g_steal_pointer(&tree);
}

Node *yaml_tree_root(const YamlTree *tree)
{
    return tree->root;
}

const char *yaml_tree_source(const YamlTree *tree)
{
    return tree->source->str;
}

void yaml_tree_free(YamlTree *tree)
{
    g_ptr_array_unref(tree->nodes);
    g_string_chunk_free(tree->texts);
    g_string_free(tree->source, TRUE);
    g_free(tree);
}
