/* Several files as one sample. */
#include "automata/interner.h"
#include "base/error.h"
#include "formats/format.h"
#include "formats/restarting/plain_words.h"

static bool have_same_signals(const Alphabet *a, const Alphabet *b)
{
    g_autofree char *first = a->signals ? signals_describe(a->signals) : NULL;
    g_autofree char *second = b->signals ? signals_describe(b->signals) : NULL;
    return !first || !second || g_str_equal(first, second);
}

static bool check_part(const Document *part, const Document *first, uint64_t size, GError **error)
{
    const Sample *sample = part->sample;
    if (!sample)
        return fail_at(error, part->name, 0, "this is not a sample, and only samples can be read together");
    if (sample->kind != first->sample->kind)
        return fail_at(error, part->name, 0, "this is a sample of kind %s, but %s is of kind %s",
                       kind_name(sample->kind), first->name, kind_name(first->sample->kind));
    if (!have_same_signals(sample->inputs, first->sample->inputs) ||
        !have_same_signals(sample->outputs, first->sample->outputs))
        return fail_at(error, part->name, 0, "its signals differ in name or width from those of %s",
                       first->name);
    return size + MAX(sample->steps, sample->sequences) <= SAMPLE_MAX_STEPS ||
           fail_at(error, part->name, 0, "the files together are past the limit of %d steps",
                   SAMPLE_MAX_STEPS);
}

/* The symbols of one side of all parts. They are values of wires if they are in every part. */
typedef struct {
    Interner *names;
    Signals *signals;
} Side;

static void side_clear(Side *side)
{
    interner_free(side->names);
    signals_free(side->signals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static uint32_t *side_add(Side *side, const Alphabet *alphabet)
{
    if (!alphabet->signals)
        g_clear_pointer(&side->signals, signals_free);
    if (side->signals)
        side->signals->reset_asynchronous |= alphabet->signals->reset_asynchronous;
    uint32_t *number = new_nones(alphabet->size);
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        number[symbol] = interner_add(side->names, alphabet->names[symbol], strlen(alphabet->names[symbol]));
    return number;
}

static void append_part(Sample *whole, const Document *part, Side *inputs, Side *outputs)
{
    const Sample *sample = part->sample;
    g_autofree uint32_t *input = side_add(inputs, sample->inputs),
                        *output = side_add(outputs, sample->outputs);
    const char *file = g_intern_string(part->name);
    whole->file = g_renew(const char *, whole->file, whole->sequences + sample->sequences);
    whole->step_line = g_renew(uint32_t, whole->step_line, whole->steps + sample->steps + 1);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t initial = sample->initial_output[sequence];
        whole->file[whole->sequences] = file;
        sample_add_sequence(whole, initial == NONE ? NONE : output[initial], sample->line[sequence]);
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            whole->step_line[whole->steps] =
                sample_line_at(sample, sequence, step - sample->start[sequence] + 1);
            sample_add_step(whole, input[sample->input[step]],
                            sample->output[step] == NONE ? NONE : output[sample->output[step]]);
        }
    }
}

static void adopt_notes(Document *whole, const Document *part)
{
    for (guint i = 0; i < part->notes->len; i++) {
        const char *note = part->notes->pdata[i];
        if (!g_ptr_array_find_with_equal_func(whole->notes, note, g_str_equal, NULL))
            document_note(whole, "%s (%s)", note, part->name);
    }
}

static Document *read_part(const char *path, const ReadOptions *options, GError **error)
{
    ReadOptions whole = *options;
    whole.may_only_list = false;
    g_autoptr(Document) part = document_read(path, &whole, error);
    return part && document_reduce_to_words(part, error) ? g_steal_pointer(&part) : NULL;
}

Document *document_read_all(char *const *paths, const ReadOptions *options, GError **error)
{
    if (!paths[1])
        return document_read(paths[0], options, error);
    g_autoptr(Document) first = read_part(paths[0], options, error);
    if (!first || !check_part(first, first, 0, error))
        return NULL;
    g_autoptr(Sample) whole = sample_new(first->sample->kind, NULL, NULL);
    g_auto(Side) inputs = {interner_new(), signals_copy(first->sample->inputs->signals)};
    g_auto(Side) outputs = {interner_new(), signals_copy(first->sample->outputs->signals)};
    append_part(whole, first, &inputs, &outputs);
    for (char *const *path = paths + 1; *path; path++) {
        g_autoptr(Document) part = read_part(*path, options, error);
        if (!part || !check_part(part, first, MAX(whole->steps, whole->sequences), error))
            return NULL;
        append_part(whole, part, &inputs, &outputs);
        adopt_notes(first, part);
    }
    whole->inputs = interner_alphabet(inputs.names, whole->input, whole->steps);
    whole->outputs = interner_alphabet(outputs.names, whole->output, whole->steps);
    alphabet_unref(interner_alphabet(outputs.names, whole->initial_output, whole->sequences));
    whole->inputs->signals = g_steal_pointer(&inputs.signals);
    whole->outputs->signals = g_steal_pointer(&outputs.signals);
    sample_free(first->sample);
    first->sample = g_steal_pointer(&whole);
    g_clear_pointer(&first->trace_names, g_strfreev);
    document_note(first, "files: %u", g_strv_length((char **)paths));
    return g_steal_pointer(&first);
}
