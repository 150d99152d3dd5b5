#include "formats/registry.h"

#include "automata/restarting/language.h"
#include "base/error.h"
#include "base/suggest.h"

/* One line for each format, naming its `const Format NAME_format`. */
/* clang-format off */
#define EACH_FORMAT(X) \
    X(vcd) \
    X(dot) \
    X(restarting) \
    X(grammar) \
    X(requirements) \
    X(kiss2) \
    X(verilog) \
    X(c) \
    X(svg) \
    X(pdf) \
    X(png) \
    X(stamina) \
    X(abbadingo) \
    X(csv) \
    X(traces) \
    /* end */
/* clang-format on */

#define DECLARE(name) extern const Format name##_format;
EACH_FORMAT(DECLARE)

#define LIST(name) &name##_format,
static const Format *const formats[] = {EACH_FORMAT(LIST) NULL};

const Format *format_at(size_t index)
{
    return formats[index];
}

const char *format_usual_name(const Document *document)
{
    const Language *language = document->language;
    if (language)
        return language->automaton ? "restarting" : language->grammar ? "grammar" : "requirements";
    if (document->sample)
        return document->sample->kind == KIND_DFA ? "abbadingo" : "traces";
    return "dot";
}

static const Format *find(const char *word, bool by_extension, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    for (const Format *const *format = formats; *format; format++) {
        g_auto(GStrv) words = g_strsplit(by_extension ? (*format)->extensions : (*format)->name, " ", -1);
        if (by_extension && !(*format)->write)
            continue;
        if (g_strv_contains((const char *const *)words, lower))
            return *format;
        if (words[0])
            g_strv_builder_add(choices, words[0]);
    }
    g_auto(GStrv) names = g_strv_builder_end(choices);
    g_autofree char *hint = suggest_name(lower, (const char *const *)names);
    fail(error, "unknown %s '%s'%s", by_extension ? "file extension" : "format", word, hint);
    return NULL;
}

const Format *format_named(const char *name, GError **error)
{
    return find(name, false, error);
}

const Format *format_with_extension(const char *extension, GError **error)
{
    return find(extension, true, error);
}

const Format *format_recognise(const Text *text)
{
    const Format *best = NULL;
    Match best_match = MATCH_NONE;
    for (const Format *const *format = formats; *format && best_match != MATCH_CERTAIN; format++) {
        Match match = (*format)->recognise ? (*format)->recognise(text) : MATCH_NONE;
        if (match > best_match) {
            best = *format;
            best_match = match;
        }
    }
    return best;
}
