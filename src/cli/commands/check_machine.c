#include "cli/commands/check_machine.h"

#include "automata/compare.h"
#include "automata/simulate.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/mistakes.h"
#include "formats/traces.h"

static bool check_comparable(const Machine *machine, const Document *document, GError **error)
{
    const Sample *sample = document->sample;
    if (!sample_known_outputs(sample))
        return fail_at(error, document->name, 0,
                       "the sample has no outputs or labels to check; 'bench predict' supplies them");
    if (machine->kind == KIND_MEALY && sample->kind != KIND_MEALY)
        return fail_at(error, document->name, 0, "this is a sample of kind %s, but the machine is of kind %s",
                       kind_name(sample->kind), kind_name(machine->kind));
    return true;
}

static int check_sample(const Machine *machine, const Document *document, GError **error)
{
    if (!check_comparable(machine, document, error))
        return STATUS_BAD_INPUT;
    const Sample *sample = document->sample;
    MistakeCounts counts = mistakes_print(stdout, machine, sample, document->name, LIST_FIRST_OF_EACH);
    uint32_t errors = counts.contradicted + counts.never_seen, checked = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        checked += sample_knows_an_output(sample, sequence);
    printf("sequences: %u\nerrors: %u\n", checked, errors);
    if (errors)
        printf("contradicted: %u\nnever_seen: %u\n", counts.contradicted, counts.never_seen);
    printf("accuracy: %.4f\n", 1 - (double)errors / checked);
    return errors ? STATUS_NO : STATUS_DONE;
}

/* The same answers to every input, but none before the first, which a Mealy machine could not match. */
static Machine *as_mealy(const Machine *machine)
{
    Machine *mealy = machine_new(KIND_MEALY, machine->states, machine->inputs, machine->outputs);
    mealy->initial = machine->initial;
    for (size_t transition = 0; transition < machine_transitions(machine); transition++) {
        mealy->next[transition] = machine->next[transition];
        mealy->output[transition] = machine_step_output(machine, transition);
    }
    return mealy;
}

static void print_answer(const char *key, const Document *document, const Sample *witness)
{
    const Machine *machine = document->machine;
    g_autoptr(Sample) answers = simulate_predict(machine, witness);
    uint32_t output = sample_label(answers, 0);
    printf("%s: %s ", key, document->name);
    if (output == NONE)
        printf("does not define it\n");
    else if (machine->kind == KIND_DFA)
        printf("%s it\n", output == ACCEPT ? "accepts" : "rejects");
    else
        printf("ends with the output '%s'\n", answers->outputs->names[output]);
}

static int compare_machines(const Document *first, const Document *second)
{
    const Machine *a = first->machine, *b = second->machine;
    bool mixed = (a->kind == KIND_MEALY) != (b->kind == KIND_MEALY);
    g_autoptr(Machine) mealy_a = mixed ? as_mealy(a) : NULL, mealy_b = mixed ? as_mealy(b) : NULL;
    if (mixed) {
        a = mealy_a;
        b = mealy_b;
    }
    g_autoptr(Sample) forwards = machine_distinguish(a, b);
    g_autoptr(Sample) backwards = machine_distinguish(b, a);
    const Sample *witness =
        !forwards || (backwards && backwards->steps < forwards->steps) ? backwards : forwards;
    printf("equivalent: %s\n", witness ? "no" : "yes");
    if (!witness)
        return STATUS_DONE;

    g_autoptr(GString) inputs = g_string_new(NULL);
    for (uint32_t step = 0; step < witness->steps; step++)
        traces_spell_input(g_string_append_c(inputs, ' '), witness->inputs->names[witness->input[step]]);
    printf("length: %u\ninput:%s\n", witness->steps, inputs->str);
    print_answer("first", first, witness);
    print_answer("second", second, witness);
    return STATUS_NO;
}

int check_machine(const Document *machine, const Document *other, GError **error)
{
    if (other->sample)
        return check_sample(machine->machine, other, error);
    if (other->machine)
        return compare_machines(machine, other);
    fail_at(error, other->name, 0, "this is neither a sample nor a machine like %s", machine->name);
    return STATUS_BAD_INPUT;
}
