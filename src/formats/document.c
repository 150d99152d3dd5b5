#include "formats/document.h"

#include "automata/circuit.h"
#include "automata/restarting/language.h"
#include "base/error.h"
#include "base/suggest.h"
#include "formats/events_alone.h"
#include "formats/field.h"
#include "formats/foreign.h"
#include "formats/output.h"
#include "formats/recall.h"
#include "formats/registry.h"
#include "formats/restarting/plain_words.h"
#include "formats/rewrite.h"
#include "formats/traces.h"
#include "formats/waves/sampler.h"

#include <string.h>

void document_free(Document *document)
{
    if (!document)
        return;
    g_clear_pointer(&document->machine, machine_free);
    g_clear_pointer(&document->circuit, circuit_free);
    g_clear_pointer(&document->sample, sample_free);
    g_clear_pointer(&document->language, language_free);
    g_clear_pointer(&document->notes, g_ptr_array_unref);
    g_strfreev(document->trace_names);
    g_strfreev(document->reading);
    g_free(document->name);
    g_free(document);
}

void document_note(Document *document, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(document->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static bool check_choice(const char *what, const char *word, const char *const *choices, GError **error)
{
    if (!word || g_strv_contains(choices, word))
        return true;
    g_autofree char *hint = suggest_name(word, choices);
    return fail(error, "unknown %s '%s'%s", what, word, hint);
}

static bool check_options(const ReadOptions *options, GError **error)
{
    const char *const kinds[] = {kind_name(KIND_MEALY), kind_name(KIND_MOORE), kind_name(KIND_DFA), NULL};
    const char *const ties[] = {"keep", "reverse", NULL};
    return check_choice("kind", options->kind, kinds, error) &&
           check_choice("value of --ties", options->ties, ties, error);
}

static const Format *recognise(Text *text, const ReadOptions *options, GError **error)
{
    const Format *format = format_recognise(text);
    if (!*skip_empty_lines(text->bytes, &(uint32_t){1}) && !format && text_read_rest(text))
        format = format_recognise(text);
    /* A machine's inputs may look like anything: "1 0" is also an Abbadingo word. */
    double inputs = options->inputs ? traces_share_of_inputs(text, options->inputs) : 0;
    if (inputs == 1 && format != format_named("stamina", NULL))
        return format_named("traces", NULL);
    bool certain = format && format->recognise(text) == MATCH_CERTAIN;
    if (!certain && !foreign_check(text->bytes, text->length, text->name, error))
        return NULL;
    /* Only a table has columns to name. */
    if (format != format_named("vcd", NULL) && (options->trace_columns || options->symbol_column ||
                                                options->input_column || sampler_is_wanted(options)))
        return format_named("csv", NULL);
    if (format || inputs > 0.5)
        return format ? format : format_named("traces", NULL);
    if (text->bytes[strspn(text->bytes, " \t\n")])
        fail_unrecognised(text->name, NULL, error);
    else
        fail_at(error, text->name, 0, "the file is empty");
    return NULL;
}

/* A table is rewritten row by row, before replies join their requests. */
static bool rewrite_sample(Document *document, const ReadOptions *options, GError **error)
{
    g_autoptr(Rewriter) rewriter = NULL;
    if (!document->sample || g_str_equal(document->format, "csv"))
        return true;
    if (!rewriter_new(options, &rewriter, error))
        return false;
    if (rewriter) {
        rewriter_apply_to_sample(rewriter, document->sample);
        rewriter_describe(rewriter, document);
    }
    return true;
}

static Document *parse(Text *text, const ReadOptions *given, GError **error)
{
    g_auto(Recall) recall = recall_options(text, given);
    const ReadOptions *options = &recall.options;
    const Format *format =
        options->format ? format_named(options->format, error) : recognise(text, options, error);
    if (format && !format->read)
        fail(error, "the format '%s' is written, but not read", format->name);
    if (!format || !format->read)
        return NULL;
    if (!format->reads_blocks)
        text_read_rest(text);
    g_autoptr(Document) document = g_new0(Document, 1);
    document->name = g_strdup(text->name);
    document->format = format->name;
    document->notes = g_ptr_array_new_with_free_func(g_free);
    if (!format->read(text, options, document, error) || !rewrite_sample(document, options, error))
        return NULL;
    events_alone_accept(document, options);
    if (document->sample && recall.recalled->len)
        document_note(document, "note: read as the machine's own sample was, with%s", recall.recalled->str);
    return g_steal_pointer(&document);
}

/* A text that ended early is the cause, whatever the reader made of it. */
static Document *read_text(Text *text, const ReadOptions *options, GError **error)
{
    options = options ? options : &(const ReadOptions){0};
    g_autoptr(GError) problem = NULL;
    g_autoptr(Document) document = check_options(options, &problem) ? parse(text, options, &problem) : NULL;
    if (document && !text->error)
        return g_steal_pointer(&document);
    g_propagate_error(error, text->error ? g_steal_pointer(&text->error) : g_steal_pointer(&problem));
    return NULL;
}

Document *document_parse(const char *name, const char *bytes, size_t length, const ReadOptions *options,
                         GError **error)
{
    g_auto(Text) text = text_copy(bytes, length, name);
    return read_text(&text, options, error);
}

Document *document_read(const char *path, const ReadOptions *options, GError **error)
{
    output_protect(path);
    path = g_strcmp0(path, "-") == 0 ? NULL : path;
    g_auto(Text) text = text_open(path, path ? path : "standard input", options ? options->encoding : NULL);
    return read_text(&text, options, error);
}

static const Format *writer_named(const char *name, GError **error)
{
    const Format *format = format_named(name, error);
    return !format || format->write || fail(error, "the format '%s' is read, but not written", format->name)
               ? format
               : NULL;
}

GString *document_render(const Document *document, const char *format, GError **error)
{
    const Format *writer = writer_named(format ? format : format_usual_name(document), error);
    if (!writer)
        return NULL;
    g_autoptr(Sample) words = NULL;
    if (document_holds_requirements(document) && strcmp(writer->name, format_usual_name(document)) != 0 &&
        !(words = requirements_document_words(document, error)))
        return NULL;
    g_autoptr(GString) out = g_string_sized_new(1024);
    return writer->write(words ? &(Document){.sample = words} : document, out, error) ? g_steal_pointer(&out)
                                                                                      : NULL;
}

/* Leaves `*format` NULL when neither it nor the path names one. */
static bool choose_writer(const char *path, const char **format, GError **error)
{
    if (*format)
        return writer_named(*format, error);
    g_autofree char *file = g_path_get_basename(path ? path : "-");
    const char *dot = strrchr(file, '.');
    if (!dot)
        return true;
    const Format *writer = format_with_extension(dot + 1, error);
    if (writer)
        *format = writer->name;
    else
        g_prefix_error(error, "%s: ", path);
    return writer;
}

bool document_check_destination(const char *path, const char *format, GError **error)
{
    return choose_writer(path, &format, error) && output_check_place(path, error);
}

bool document_check_writing(const Document *stand_in, const char *path, const char *format, GError **error)
{
    if (!choose_writer(path, &format, error) || !output_check_writable(path, error))
        return false;
    g_autoptr(GString) content = document_render(stand_in, format, error);
    return content;
}

bool document_write(const Document *document, const char *path, const char *format, GError **error)
{
    if (!choose_writer(path, &format, error) || !output_check_place(path, error))
        return false;
    g_autoptr(GString) content = document_render(document, format, error);
    return content && output_write(path, content, error);
}
