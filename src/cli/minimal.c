#include "cli/minimal.h"

#include "automata/circuit_compare.h"
#include "automata/dfa.h"
#include "automata/minimise.h"
#include "base/error.h"

Document *minimal_document(const Document *document, GError **error)
{
    const Machine *machine = document->machine;
    if (!machine) {
        fail_at(error, document->name, 0, "--minimise needs a Mealy machine, Moore machine or DFA");
        return NULL;
    }
    g_autoptr(Document) minimal = g_new0(Document, 1);
    minimal->reading = g_strdupv(document->reading);
    minimal->machine = machine->kind == KIND_DFA ? dfa_minimise(machine) : machine_minimise(machine);
    if (document->circuit &&
        !(minimal->circuit = circuit_minimise(document->circuit, machine->inputs, error)))
        return NULL;
    return g_steal_pointer(&minimal);
}
