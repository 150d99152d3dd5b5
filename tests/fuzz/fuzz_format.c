/* A libFuzzer target for every reader: see tests/fuzz/run. FSMBENCH_FUZZ_FORMAT names the format; without it
 * the content decides. Besides memory errors it finds documents that do not survive being written. */
#include "automata/circuit_compare.h"
#include "automata/compare.h"
#include "formats/document.h"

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

static void require_same_circuit(const Document *document)
{
    g_autoptr(GString) text = document_render(document, "kiss2", NULL);
    g_autoptr(Document) again = document_parse("written", text->str, text->len, NULL, NULL);
    g_autoptr(Sample) witness = NULL;
    if (!again || !again->circuit ||
        (circuit_distinguish(document->circuit, again->circuit, &witness, NULL) && witness))
        FOUND("the circuit changed:\n%s", text->str);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ReadOptions options = {.format = getenv("FSMBENCH_FUZZ_FORMAT")};
    if (g_strcmp0(options.format, "vcd") == 0)
        options =
            (ReadOptions){"vcd", .clock = "clk", .reset = "rst", .input_signals = "d", .output_signals = "q"};
    g_autoptr(Document) document = document_parse("fuzz", (const char *)data, size, &options, NULL);
    if (document && document->circuit) {
        require_same_circuit(document);
    } else if (document && document->machine) {
        require_round_trip(document, "dot");
        if (document->machine->inputs->size) /* KISS2 has at least one input bit */
            require_round_trip(document, "kiss2");
    } else if (document) {
        require_round_trip(document, document->format);
    }
    return 0;
}
