#include "formats/dot/edge_labels.h"

#include "formats/dot/label.h"

#include <string.h>

typedef struct {
    EdgeLabels *result;
    LabelStyle style;
    GString *symbol;
} Reader;

void edge_labels_free(EdgeLabels *labels)
{
    if (!labels)
        return;
    interner_free(labels->inputs);
    interner_free(labels->outputs);
    g_array_unref(labels->steps);
    g_free(labels->first);
    g_free(labels);
}

bool edge_label_is_pair(const char *label)
{
    if (!label_is_html(label))
        return strchr(label, '/');
    g_autofree char *text = label_without_tags(label);
    return strpbrk(text, "/\n");
}

static uint32_t intern(Reader *reader, Interner *symbols, const char *start, const char *end)
{
    label_unescape(reader->symbol, start, end);
    return interner_add(symbols, reader->symbol->str, reader->symbol->len);
}

static void add_step(Reader *reader, const char *input, const char *input_end, const char *output)
{
    Step step = {intern(reader, reader->result->inputs, input, input_end),
                 output ? intern(reader, reader->result->outputs, output, strchr(output, '\0')) : NONE};
    g_array_append_val(reader->result->steps, step);
}

static void read_transition(Reader *reader, const char *text)
{
    const char *slash = reader->style.mealy ? strchr(text, '/') : NULL;
    const char *spaced = slash && reader->style.spaced ? strstr(text, " / ") : NULL;
    slash = spaced ? spaced + 1 : slash;
    add_step(reader, text, slash ? slash : strchr(text, '\0'), slash ? slash + 1 : NULL);
}

/* "a | b<br/>x" gives both inputs the output x. Other tags only arrange the text. */
static void read_html(Reader *reader, const char *label)
{
    g_autofree char *text = label_without_tags(label);
    char *output = reader->style.mealy ? strchr(text, '\n') : NULL;
    if (reader->style.mealy && !output) {
        read_transition(reader, text);
        return;
    }
    if (output)
        *output++ = '\0';
    const char *input = text;
    for (const char *bar; (bar = strstr(input, " | ")); input = bar + strlen(" | "))
        add_step(reader, input, bar, output);
    add_step(reader, input, strchr(input, '\0'), output);
}

static bool each_has_one_slash(char **parts)
{
    for (; *parts; parts++)
        if (!strchr(*parts, '/') || strchr(*parts, '/') != strrchr(*parts, '/'))
            return false;
    return true;
}

/* People put several transitions on an edge, as "a/0\nb/1" or "a/0, b/1". */
static void read_drawn(Reader *reader, const char *label)
{
    g_auto(GStrv) lines = label_lines(label);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, ",", -1);
        if (reader->style.mealy && each_has_one_slash(parts))
            for (char **part = parts; *part; part++)
                read_transition(reader, *part);
        else
            read_transition(reader, *line);
    }
}

/* The inputs that "a,b" lists, if each is also an input by itself; else NULL, as for "ACK(V,V,0)". */
static GStrv listed_inputs(const char *input, const Alphabet *all)
{
    if (!strchr(input, ','))
        return NULL;
    g_auto(GStrv) parts = g_strsplit(input, ",", -1);
    for (char **part = parts; *part; part++)
        if (alphabet_find(all, g_strstrip(*part)) == NONE)
            return NULL;
    return g_steal_pointer(&parts);
}

static void split_input_lists(EdgeLabels *labels, uint32_t count)
{
    g_autoptr(Interner) inputs = g_steal_pointer(&labels->inputs);
    g_autoptr(GArray) steps = g_steal_pointer(&labels->steps);
    g_autoptr(Alphabet) all = interner_alphabet(inputs, NULL, 0);
    labels->inputs = interner_new();
    labels->steps = g_array_new(false, false, sizeof(Step));
    for (uint32_t label = 0, old = 0; label < count; label++) {
        for (; old < labels->first[label + 1]; old++) {
            Step step = g_array_index(steps, Step, old);
            const char *whole[] = {interner_name(inputs, step.input), NULL};
            g_auto(GStrv) listed = listed_inputs(whole[0], all);
            for (const char **name = listed ? (const char **)listed : whole; *name; name++) {
                step.input = interner_add(labels->inputs, *name, strlen(*name));
                g_array_append_val(labels->steps, step);
            }
        }
        labels->first[label + 1] = labels->steps->len;
    }
}

EdgeLabels *edge_labels_read(const Interner *labels, const bool *used, LabelStyle style)
{
    uint32_t count = interner_size(labels);
    EdgeLabels *result = g_new(EdgeLabels, 1);
    *result = (EdgeLabels){.inputs = interner_new(),
                           .outputs = interner_new(),
                           .steps = g_array_new(false, false, sizeof(Step)),
                           .first = g_new0(uint32_t, count + 1)};
    g_autoptr(GString) symbol = g_string_new(NULL);
    Reader reader = {result, style, symbol};
    for (uint32_t label = 0; label < count; label++) {
        if (used[label]) {
            const char *text = interner_name(labels, label);
            if (style.literal)
                read_transition(&reader, text);
            else if (label_is_html(text))
                read_html(&reader, text);
            else
                read_drawn(&reader, text);
        }
        result->first[label + 1] = result->steps->len;
    }
    if (!style.literal)
        split_input_lists(result, count);
    return result;
}
