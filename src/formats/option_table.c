#include "formats/option_table.h"

void read_options_describe(ReadOptions *options, GArray *entries)
{
    const GOptionEntry more[] = {
        {"from", 0, 0, G_OPTION_ARG_STRING, &options->format,
         "Read this format, instead of recognising it by content", "FORMAT"},
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &options->encoding,
         "Read this encoding, such as windows-1252 or utf-16 (default: UTF-8)", "NAME"},
        {"kind", 0, 0, G_OPTION_ARG_STRING, &options->kind,
         "What an ambiguous file holds: mealy, moore or dfa", "KIND"},
        {"initial", 0, 0, G_OPTION_ARG_STRING, &options->initial, "The state that a machine starts in",
         "STATE"},
        {"trace-column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->trace_columns,
         "CSV: the column or columns that say which trace a row belongs to", "NAME,..."},
        {"order-column", 0, 0, G_OPTION_ARG_STRING, &options->order_column,
         "CSV: the column to sort each trace by, or none for the order of the rows", "NAME"},
        {"direction-column", 0, 0, G_OPTION_ARG_STRING, &options->direction_column,
         "CSV: the column that tells requests from replies", "NAME"},
        {"symbol-column", 0, 0, G_OPTION_ARG_STRING, &options->symbol_column,
         "CSV: the column with the event's symbol", "NAME"},
        {"input-column", 0, 0, G_OPTION_ARG_STRING, &options->input_column,
         "CSV: the column with the input, when a row holds a whole step", "NAME"},
        {"output-column", 0, 0, G_OPTION_ARG_STRING, &options->output_column,
         "CSV: the column with the output, when a row holds a whole step", "NAME"},
        {"label-column", 0, 0, G_OPTION_ARG_STRING, &options->label_column,
         "CSV: the column that says whether a word is accepted", "NAME"},
        {"source-column", 0, 0, G_OPTION_ARG_STRING, &options->source_column,
         "CSV: the columns with the sender, such as its address and port", "NAME,..."},
        {"destination-column", 0, 0, G_OPTION_ARG_STRING, &options->destination_column,
         "CSV: the columns with the receiver", "NAME,..."},
        {"server", 0, 0, G_OPTION_ARG_STRING, &options->server,
         "CSV: the address or port that requests go to", "VALUE"},
        {"client", 0, 0, G_OPTION_ARG_STRING, &options->client,
         "CSV: the address or port that requests come from", "VALUE"},
        {"ties", 0, 0, G_OPTION_ARG_STRING, &options->ties,
         "CSV: keep or reverse the order of rows with equal times", "keep|reverse"},
        {"request", 0, 0, G_OPTION_ARG_STRING, &options->request,
         "CSV: what the direction column says in the rows of requests", "VALUE"},
    };
    g_array_append_vals(entries, more, G_N_ELEMENTS(more));
}
