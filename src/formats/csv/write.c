#include "base/error.h"
#include "formats/csv/cell.h"
#include "formats/csv/columns.h"
#include "formats/csv/csv.h"
#include "formats/sample_writer.h"

/* Reading turns every kind of line end into a line feed. */
static bool check_names(const Alphabet *alphabet, GError **error)
{
    for (uint32_t symbol = 0; symbol < alphabet->size; symbol++)
        if (strchr(alphabet->names[symbol], '\r'))
            return fail(error, "the format 'csv' cannot hold a symbol with a carriage return; use 'traces'");
    return true;
}

bool csv_write_sample(const Document *document, GString *out, GError **error)
{
    static const char *const headers[] = {[KIND_MEALY] = "trace,step,input,output\n",
                                          [KIND_MOORE] = "trace,step,input," CSV_MOORE_OUTPUT "\n",
                                          [KIND_DFA] = "trace,step,symbol,label\n"};
    const Sample *sample = sample_to_write(document, "csv", error);
    if (!sample || !check_names(sample->inputs, error) || !check_names(sample->outputs, error))
        return false;
    g_autoptr(Spellings) inputs = spellings_new(sample->inputs, cell_spell);
    g_autoptr(Spellings) outputs = spellings_new(sample->outputs, cell_spell);
    g_autoptr(GString) trace = g_string_new(NULL);
    g_string_append(out, headers[sample->kind]);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        g_string_truncate(trace, 0);
        if (document->trace_names)
            cell_spell(trace, document->trace_names[sequence]);
        else
            append_number(trace, sequence + 1);
        g_string_append_c(trace, ',');
        /* Step 0 has no input. It holds a Moore machine's initial output, or stands for an empty sequence. */
        uint32_t length = sample_length(sample, sequence);
        for (uint32_t position = length && sample->kind != KIND_MOORE; position <= length; position++) {
            append_number(g_string_append_len(out, trace->str, (gssize)trace->len), position);
            g_string_append_c(out, ',');
            if (position)
                append_spelled(out, inputs, sample->input[sample->start[sequence] + position - 1]);
            g_string_append_c(out, ',');
            if (position || sample->kind != KIND_MEALY)
                append_spelled(
                    out, outputs,
                    *sample_output_at(sample, sequence, sample->kind == KIND_DFA ? length : position));
            g_string_append_c(out, '\n');
        }
    }
    return true;
}
