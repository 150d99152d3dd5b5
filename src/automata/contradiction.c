#include "automata/contradiction.h"

#include "automata/sample_order.h"
#include "base/error.h"

enum { AHEAD = 8 };

/* Lets `sequence` meet `*witness`, the earliest so far to know the output after the same inputs. */
static void confront(const Sample *sample, uint32_t sequence, uint32_t position, uint32_t *witness,
                     Contradiction *first)
{
    uint32_t output = *sample_output_at(sample, sequence, position);
    if (output == NONE)
        return;
    if (*witness != NONE && *sample_output_at(sample, *witness, position) != output) {
        uint32_t later = MAX(sequence, *witness);
        if (later < first->later || (later == first->later && position < first->position))
            *first = (Contradiction){MIN(sequence, *witness), later, position};
    }
    *witness = MIN(*witness, sequence);
}

/* Sorted sequences walk the prefix tree depth first, so one witness for each depth stands in for the tree. */
bool contradiction_find(const Sample *sample, Contradiction *found)
{
    g_autofree uint32_t *shared = NULL;
    g_autofree uint32_t *order = sample_order_with_prefixes(sample, &shared);
    g_autoptr(GArray) witnesses = g_array_new(false, false, sizeof(uint32_t));
    *found = (Contradiction){NONE, NONE, NONE};
    uint32_t inherited = 0; /* positions shared with the sequence before */
    for (uint32_t i = 0; i < sample->sequences; i++) {
        uint32_t passed_on = i + 1 < sample->sequences ? shared[i + 1] + 1 : 0;
        /* The order jumps about in memory. */
        if (i + AHEAD < sample->sequences && sample->steps)
            __builtin_prefetch(sample->output + sample->start[order[i + AHEAD]]);
        if (passed_on > witnesses->len)
            g_array_set_size(witnesses, passed_on);
        for (uint32_t position = 0; position < MAX(inherited, passed_on); position++) {
            uint32_t *witness = &g_array_index(witnesses, uint32_t, position);
            if (position >= inherited)
                *witness = NONE;
            confront(sample, order[i], position, witness, found);
        }
        inherited = passed_on;
    }
    return found->later != NONE;
}

bool contradiction_check(const Sample *sample, const char *name, GError **error)
{
    Contradiction found;
    if (!contradiction_find(sample, &found))
        return true;
    uint32_t position = found.position;
    uint32_t here = *sample_output_at(sample, found.later, position);
    uint32_t there = *sample_output_at(sample, found.earlier, position);
    uint32_t line = sample_line_at(sample, found.later, position);
    uint32_t other_line = sample_line_at(sample, found.earlier, position);
    const char *other_file = sample_file(sample, found.earlier, name);
    name = sample_file(sample, found.later, name);
    g_autofree char *other = !other_line          ? g_strdup_printf("sequence %u", found.earlier + 1)
                             : other_file == name ? g_strdup_printf("line %u", other_line)
                                                  : g_strdup_printf("%s:%u", other_file, other_line);
    char **outputs = sample->outputs->names;
    if (sample->kind == KIND_DFA)
        return fail_at(error, name, line, "the word that ends at step %u is %s, but %s %s the same word",
                       position, here == ACCEPT ? "accepted" : "rejected", other,
                       there == ACCEPT ? "accepts" : "rejects");
    if (position == 0)
        return fail_at(error, name, line, "the initial output (step 0) is '%s', but %s starts with '%s'",
                       outputs[here], other, outputs[there]);
    const char *input = sample->inputs->names[sample->input[sample->start[found.later] + position - 1]];
    return fail_at(error, name, line,
                   "step %u answers '%s' to '%s', but %s answers '%s' after the same inputs", position,
                   outputs[here], input, other, outputs[there]);
}
