#include "formats/waves/vcd_header.h"

#include "base/error.h"
#include "base/suggest.h"

enum { LONGEST_PATH = 4096 };

bool vcd_take_section(VcdWords *words, GString *content)
{
    if (content)
        g_string_truncate(content, 0);
    for (Field word; (word = vcd_next_word(words)).length;) {
        if (field_is(word, "$end"))
            return true;
        if (content)
            g_string_append_len(g_string_append(content, content->len ? " " : ""), word.bytes,
                                (gssize)word.length);
    }
    return false;
}

void vcd_header_clear(VcdHeader *header)
{
    for (guint i = 0; i < header->variables->len; i++) {
        g_free(g_array_index(header->variables, VcdVariable, i).path);
        g_free(g_array_index(header->variables, VcdVariable, i).range);
    }
    g_array_unref(header->variables);
    interner_free(header->codes);
    g_free(header->timescale);
}

/* TYPE WIDTH CODE NAME, where an analyser's NAME may have blanks, and a range may follow with or without one.
 */
static bool add_variable(VcdHeader *header, const char *scope, const char *definition)
{
    Field type = next_field(&definition);
    int64_t width = field_count(next_field(&definition));
    Field code = next_field(&definition);
    const char *name = skip_blanks(definition), *range = strrchr(name, '[');
    if (width < 0 || width > INT32_MAX || !*name)
        return false;
    name += *name == '\\';
    if (!range || range == name || !g_str_has_suffix(range, "]") || (range[-1] != ' ' && !strchr(range, ':')))
        range = strchr(name, '\0');
    bool has_bits = !g_str_has_prefix(type.bytes, "real") && !field_is(type, "string");
    VcdVariable variable = {g_strchomp(g_strdup_printf("%s%.*s", scope, (int)(range - name), name)),
                            g_strdup(range), intern_field(header->codes, code), has_bits ? width : 0};
    g_array_append_val(header->variables, variable);
    return true;
}

bool vcd_header_read(VcdHeader *header, VcdWords *words, GError **error)
{
    *header = (VcdHeader){g_array_new(false, false, sizeof(VcdVariable)), interner_new()};
    const char *file = words->text->name;
    g_autoptr(GString) scope = g_string_new(NULL), content = g_string_new(NULL);
    g_autoptr(GArray) outer_lengths = g_array_new(false, false, sizeof(size_t));
    for (Field word; (word = vcd_next_word(words)).length;) {
        if (*word.bytes != '$')
            continue;
        g_autofree char *keyword = g_strndup(word.bytes, word.length);
        if (!vcd_take_section(words, content))
            break;
        if (g_str_equal(keyword, "$enddefinitions"))
            return true;
        if (g_str_equal(keyword, "$var") && !add_variable(header, scope->str, content->str))
            return fail_at(error, file, words->line, "expected '$var TYPE WIDTH CODE NAME $end'");
        if (g_str_equal(keyword, "$timescale") && !header->timescale) {
            header->timescale = g_strdup(content->str);
        } else if (g_str_equal(keyword, "$scope")) {
            g_array_append_val(outer_lengths, scope->len);
            g_string_append_printf(scope, "%s.", skip_blanks(strchrnul(content->str, ' ')));
        } else if (g_str_equal(keyword, "$upscope") && outer_lengths->len) {
            g_string_truncate(scope, g_array_index(outer_lengths, size_t, outer_lengths->len - 1));
            g_array_set_size(outer_lengths, outer_lengths->len - 1);
        }
        if (scope->len > LONGEST_PATH)
            return fail_at(error, file, words->line, "the scopes' names are past the limit of %d bytes",
                           LONGEST_PATH);
    }
    return fail_at(error, file, words->line, "the file ends before '$enddefinitions $end'");
}

static bool is_called(const char *path, const char *name, bool whole)
{
    size_t start = strlen(path) - strlen(name);
    return g_str_has_suffix(path, name) && (!start || (!whole && path[start - 1] == '.'));
}

GPtrArray *vcd_header_find(const VcdHeader *header, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    for (int whole = 1; whole >= 0 && !found->len; whole--)
        for (guint i = 0; i < header->variables->len; i++) {
            VcdVariable *variable = &g_array_index(header->variables, VcdVariable, i);
            g_autofree char *with_range = g_strconcat(variable->path, variable->range, NULL);
            if (is_called(variable->path, name, whole) || is_called(with_range, name, whole))
                g_ptr_array_add(found, variable);
        }
    return found;
}

static bool read_range(const char *range, int64_t *left, int64_t *right)
{
    if (*range != '[')
        return false;
    char *end;
    *left = *right = g_ascii_strtoll(range + 1, &end, 10);
    if (*end == ':')
        *right = g_ascii_strtoll(end + 1, &end, 10);
    return g_str_equal(end, "]") && g_ascii_isdigit(end[-1]) && *left == (int32_t)*left &&
           *right == (int32_t)*right;
}

bool vcd_variable_select(const VcdVariable *variable, const char *part, uint32_t *width, uint32_t *below)
{
    int64_t left = (int64_t)variable->width - 1, right = 0, first, last;
    if ((*variable->range && !read_range(variable->range, &left, &right)) || !read_range(part, &first, &last))
        return false;
    int64_t direction = left < right ? -1 : 1;
    int64_t highest = (first - right) * direction, lowest = (last - right) * direction;
    *width = (uint32_t)(highest - lowest + 1);
    *below = (uint32_t)lowest;
    return 0 <= lowest && lowest <= highest && highest < variable->width;
}

char *vcd_header_suggest(const VcdHeader *header, const char *name)
{
    enum { MOST_LISTED = 40 };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < header->variables->len && names->len <= MOST_LISTED; i++) {
        char *path = g_array_index(header->variables, VcdVariable, i).path, *dot = strrchr(path, '.');
        path = dot && !strchr(name, '.') ? dot + 1 : path;
        if (!g_ptr_array_find_with_equal_func(names, path, g_str_equal, NULL))
            g_ptr_array_add(names, path);
    }
    return names->len && names->len <= MOST_LISTED ? suggest_among(name, names)
                                                   : g_strdup("; 'bench info' lists them");
}

void vcd_header_describe(const VcdHeader *header, Document *document)
{
    if (header->timescale)
        document_note(document, "timescale: %s", header->timescale);
    document_note(document, "signals: %u", header->variables->len);
    g_autofree const char **first_path = g_new0(const char *, interner_size(header->codes) + 1);
    for (guint i = 0; i < header->variables->len; i++) {
        const VcdVariable *variable = &g_array_index(header->variables, VcdVariable, i);
        const char *alias = first_path[variable->code];
        g_autofree char *size =
            variable->width ? g_strdup_printf("%u bit%s", variable->width, variable->width > 1 ? "s" : "")
                            : NULL;
        document_note(document, "signal: %s%s (%s%s%s)", variable->path, variable->range, size ?: "not bits",
                      alias ? ", the same as " : "", alias ?: "");
        first_path[variable->code] = alias ?: variable->path;
    }
}
