#include "formats/rewrite.h"

#include "automata/interner.h"
#include "base/error.h"
#include "formats/csv/cell.h"
#include "formats/format.h"

/* Messages with parameters may all differ, so only this many are remembered. */
enum { REMEMBERED_MESSAGES = 1 << 14 };

typedef struct {
    const char *text; /* as the user gave it */
    GRegex *pattern;
    const char *symbol; /* NULL to drop */
    bool used;
} Rule;

struct Rewriter {
    GArray *rules;
    Interner *messages, *symbols;
    uint32_t symbol_of[REMEMBERED_MESSAGES];
    uint64_t dropped;
};

static bool add_rule(Rewriter *rewriter, const char *text, bool drop, GError **error)
{
    const char *end = drop ? strchr(text, '\0') : strrchr(text, '=');
    if (!end || end == text || (!drop && !end[1]))
        return fail(error,
                    drop ? "--drop '%s': expected a regular expression" : "--map '%s': expected REGEX=SYMBOL",
                    text);
    g_autofree char *pattern = g_strndup(text, end - text);
    Rule rule = {text, NULL, drop ? NULL : end + 1};
    if ((!drop && !g_regex_check_replacement(rule.symbol, NULL, error)) ||
        !(rule.pattern = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, error))) {
        g_prefix_error(error, "--%s '%s': ", drop ? "drop" : "map", text);
        return false;
    }
    g_array_append_val(rewriter->rules, rule);
    return true;
}

bool rewriter_new(const ReadOptions *options, Rewriter **rewriter, GError **error)
{
    if (!options->maps && !options->drops)
        return true;
    Rewriter *made = *rewriter = g_new0(Rewriter, 1);
    made->rules = g_array_new(false, false, sizeof(Rule));
    made->messages = interner_new();
    made->symbols = interner_new();
    for (const char *const *text = options->drops; text && *text; text++)
        if (!add_rule(made, *text, true, error))
            return false;
    for (const char *const *text = options->maps; text && *text; text++)
        if (!add_rule(made, *text, false, error))
            return false;
    return true;
}

void rewriter_free(Rewriter *rewriter)
{
    if (!rewriter)
        return;
    for (guint i = 0; i < rewriter->rules->len; i++)
        g_regex_unref(g_array_index(rewriter->rules, Rule, i).pattern);
    g_array_unref(rewriter->rules);
    interner_free(rewriter->messages);
    interner_free(rewriter->symbols);
    g_free(rewriter);
}

/* The first rule that matches decides. */
static uint32_t find_symbol(Rewriter *rewriter, const char *message)
{
    for (guint i = 0; i < rewriter->rules->len; i++) {
        Rule *rule = &g_array_index(rewriter->rules, Rule, i);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(rule->pattern, message, 0, &match))
            continue;
        rule->used = true;
        if (!rule->symbol)
            return NONE;
        g_autofree char *symbol = g_match_info_expand_references(match, rule->symbol, NULL);
        if (symbol && *symbol)
            return interner_add(rewriter->symbols, symbol, strlen(symbol));
    }
    return interner_add(rewriter->symbols, message, strlen(message));
}

bool rewriter_apply(Rewriter *rewriter, Field *message)
{
    if (interner_size(rewriter->messages) == REMEMBERED_MESSAGES) {
        interner_free(rewriter->messages);
        rewriter->messages = interner_new();
    }
    uint32_t known = interner_size(rewriter->messages);
    uint32_t number = interner_add(rewriter->messages, message->bytes, message->length);
    if (number == known)
        rewriter->symbol_of[number] = find_symbol(rewriter, interner_name(rewriter->messages, number));
    if (rewriter->symbol_of[number] == NONE) {
        rewriter->dropped++;
        return false;
    }
    message->bytes = interner_name(rewriter->symbols, rewriter->symbol_of[number]);
    message->length = strlen(message->bytes);
    return true;
}

/* The number in `symbols` of what a symbol of the sample becomes; NONE if it is dropped. */
static uint32_t rewrite(Rewriter *rewriter, const char *name, Interner *symbols)
{
    Field message = {name, strlen(name)};
    return rewriter_apply(rewriter, &message) ? interner_add(symbols, message.bytes, message.length) : NONE;
}

static uint32_t rewrite_output(Rewriter *rewriter, const Sample *sample, uint32_t output, Interner *symbols)
{
    if (output == NONE || sample->kind == KIND_DFA)
        return output;
    output = rewrite(rewriter, sample->outputs->names[output], symbols);
    return output != NONE ? output : interner_add(symbols, CSV_SILENCE, strlen(CSV_SILENCE));
}

void rewriter_apply_to_sample(Rewriter *rewriter, Sample *sample)
{
    g_autoptr(Interner) inputs = interner_new(), outputs = interner_new();
    uint32_t kept = 0;
    for (uint32_t sequence = 0, step = 0; sequence < sample->sequences; sequence++) {
        uint32_t end = sample->start[sequence + 1], *initial = &sample->initial_output[sequence];
        uint32_t label = step < end ? sample->output[end - 1] : *initial;
        *initial = rewrite_output(rewriter, sample, *initial, outputs);
        for (; step < end; step++) {
            sample->input[kept] = rewrite(rewriter, sample->inputs->names[sample->input[step]], inputs);
            if (sample->input[kept] == NONE)
                continue;
            if (sample->step_line)
                sample->step_line[kept] = sample->step_line[step];
            sample->output[kept++] = rewrite_output(rewriter, sample, sample->output[step], outputs);
        }
        sample->start[sequence + 1] = kept;
        if (sample->kind == KIND_DFA)
            *sample_output_at(sample, sequence, sample_length(sample, sequence)) = label;
    }
    sample->steps = kept;
    alphabet_unref(sample->inputs);
    sample->inputs = interner_alphabet(inputs, sample->input, kept);
    if (sample->kind == KIND_DFA)
        return;
    alphabet_unref(sample->outputs);
    sample->outputs = interner_alphabet(outputs, sample->output, kept);
    alphabet_unref(interner_alphabet(outputs, sample->initial_output, sample->sequences));
}

void rewriter_describe(const Rewriter *rewriter, Document *document)
{
    if (rewriter->dropped)
        document_note(document, "dropped: %" G_GUINT64_FORMAT, rewriter->dropped);
    for (guint i = 0; i < rewriter->rules->len; i++) {
        const Rule *rule = &g_array_index(rewriter->rules, Rule, i);
        if (!rule->used)
            document_note(document, "unused_rule: --%s '%s'", rule->symbol ? "map" : "drop", rule->text);
    }
}
