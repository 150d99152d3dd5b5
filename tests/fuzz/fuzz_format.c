/* A libFuzzer target for every reader: see tests/fuzz/run. FSMBENCH_FUZZ_FORMAT names the format; without it
 * the content decides. Besides memory errors it finds documents that do not survive being written. */
#include "automata/compare.h"
#include "formats/document.h"
#include "formats/dot/read.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* `g_error` ends with a signal on which libFuzzer keeps no input. */
#define FOUND(...) (g_critical(__VA_ARGS__), abort())

static void require_same_machine(const Machine *a, const Machine *b)
{
    g_autoptr(Sample) lost = machine_distinguish(a, b), gained = machine_distinguish(b, a);
    if (lost || gained || a->kind != b->kind || a->states != b->states || a->inputs->size != b->inputs->size)
        FOUND("the machine changed");
}

static void require_round_trip(const Document *document, const char *format)
{
    g_autoptr(GString) text = document_render(document, format, NULL);
    if (!text)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) again =
        document_parse("written", text->str, text->len, &(ReadOptions){format}, &error);
    if (!again)
        FOUND("%s\n%s", error->message, text->str);
    if (document->machine)
        require_same_machine(document->machine, again->machine);
    if (document->sample && again->sample->steps != document->sample->steps)
        FOUND("the sample changed:\n%s", text->str);
}

static Document *machine_of(const DotGraph *graph)
{
    g_autoptr(Document) document = g_new0(Document, 1);
    document->name = g_strdup("fuzz");
    document->notes = g_ptr_array_new_with_free_func(g_free);
    return dot_read_machine(graph, &(ReadOptions){0}, document, NULL) ? g_steal_pointer(&document) : NULL;
}

static void require_scanner_agrees_with_library(const char *bytes, size_t size)
{
    if (!g_utf8_validate_len(bytes, size, NULL) || memchr(bytes, '\r', size))
        return;
    g_autofree char *copy = g_strndup(bytes, size);
    g_autoptr(DotGraph) scanned = dot_scan(&(Text){copy, size});
    if (!scanned)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(DotGraph) parsed = dot_parse(&(Text){copy, size}, "fuzz", &error);
    if (!parsed)
        FOUND("only the scanner accepts this: %s", error->message);
    g_autoptr(Document) fast = machine_of(scanned), slow = machine_of(parsed);
    if (!fast != !slow)
        FOUND("the scanner and the library disagree");
    if (fast)
        require_same_machine(fast->machine, slow->machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ReadOptions options = {.format = getenv("FSMBENCH_FUZZ_FORMAT")};
    g_autoptr(Document) document = document_parse("fuzz", (const char *)data, size, &options, NULL);
    if (g_strcmp0(options.format, "dot") == 0)
        require_scanner_agrees_with_library((const char *)data, size);
    if (document && document->machine) {
        require_round_trip(document, "dot");
        if (document->machine->inputs->size) /* KISS2 has at least one input bit */
            require_round_trip(document, "kiss2");
    } else if (document) {
        require_round_trip(document, document->format);
    }
    return 0;
}
