#include "cli/read_options.h"

#include "cli/command.h"

void print_assumptions(const Document *document)
{
    for (uint32_t i = 0; i < document->notes->len; i++)
        if (g_str_has_prefix(document->notes->pdata[i], "note: "))
            g_printerr("%s\n", (const char *)document->notes->pdata[i]);
}

void write_options_describe(WriteOptions *options, GArray *entries)
{
    const GOptionEntry more[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->path,
         "Write to this file, in the format of its extension (default: standard output)", "FILE"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &options->format, "Write this format, whatever the extension",
         "FORMAT"},
        {NULL},
    };
    command_add_options(entries, more);
}

void write_options_describe_for_machines(WriteOptions *options, GArray *entries)
{
    const GOptionEntry more[] = {
        {"module", 0, 0, G_OPTION_ARG_STRING, &options->module,
         "Name of the Verilog module (default: machine)", "NAME"},
        {"show-all", 0, 0, G_OPTION_ARG_NONE, &options->show_all,
         "In a picture, show every state, arrow and input, under its full name", NULL},
        {NULL},
    };
    write_options_describe(options, entries);
    command_add_options(entries, more);
}

bool write_document(const Document *document, const WriteOptions *options, GError **error)
{
    Document borrowed = *document;
    borrowed.module = options->module;
    borrowed.show_all = options->show_all;
    return document_write(&borrowed, options->path, options->format, error);
}
