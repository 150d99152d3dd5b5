#include "automata/circuit_compare.h"
#include "automata/circuit_table.h"
#include "automata/compare.h"
#include "automata/dfa.h"
#include "automata/interner.h"
#include "automata/scores.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/kinds/machine.h"
#include "cli/kinds/mistakes.h"
#include "formats/restarting/plain_words.h"
#include "formats/traces.h"

#include <inttypes.h>
#include <string.h>

Sample *predict_machine(const Document *machine, const Sample *inputs)
{
    if (circuit_is_wide(machine->circuit))
        return circuit_predict(machine->circuit, inputs);
    Sample *answers = simulate_predict(machine->machine, inputs);
    /* A word has one label, its last. */
    for (uint32_t word = 0; answers->kind == KIND_DFA && word < answers->sequences; word++)
        for (uint32_t position = 0; position < sample_length(answers, word); position++)
            *sample_output_at(answers, word, position) = NONE;
    return answers;
}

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

static void print_score(const char *key, double score)
{
    if (score != NO_SCORE)
        printf("%s: %.4f\n", key, score);
}

static void print_scores(const Machine *machine, const Document *document, const FollowCounts *counts)
{
    const Sample *sample = document->sample;
    if (sample->kind != KIND_DFA) {
        /* An experiment's step_accuracy is lost for good after an unseen step, and so differs. */
        bool was_lost = counts->unseen_steps || document->begins_mid_run;
        print_score(was_lost ? "confirmed" : "step_accuracy",
                    (double)counts->right_steps / (double)sample_known_outputs(sample));
    } else if (!document->begins_mid_run) {
        Scores scores = scores_of(machine, sample);
        print_score("sensitivity", scores.sensitivity);
        print_score("specificity", scores.specificity);
        print_score("bcr", scores.bcr);
    }
}

static int check_sample(const Document *machine, const Document *document, GError **error)
{
    if (!check_comparable(machine->machine, document, error))
        return STATUS_BAD_INPUT;
    const Sample *sample = document->sample;
    FollowCounts counts = mistakes_print(stdout, machine, sample, document->name,
                                         document->begins_mid_run ? LIST_FROM_MID_RUN : LIST_FROM_START);
    uint32_t errors = counts.contradicted + counts.never_seen, checked = 0;
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        checked += sample_knows_an_output(sample, sequence);
    printf("sequences: %u\nerrors: %u\n", checked, errors);
    if (errors)
        printf("contradicted: %u\nnever_seen: %u\n", counts.contradicted, counts.never_seen);
    printf("accuracy: %.4f\n", 1 - (double)errors / checked);
    print_scores(machine->machine, document, &counts);
    printf("wrong_steps: %" PRIu64 "\n", counts.wrong_steps);
    if (counts.unseen_steps || counts.unchecked_steps)
        printf("unseen_steps: %" PRIu64 "\nunchecked_steps: %" PRIu64 "\n", counts.unseen_steps,
               counts.unchecked_steps);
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

static void print_answer(const char *key, const Document *document, const Sample *witness, bool by_language)
{
    const Machine *machine = document->machine;
    g_autoptr(Sample) answers = predict_machine(document, witness);
    uint32_t output = sample_label(answers, 0);
    printf("%s: %s ", key, document->name);
    if (output == NONE && !by_language)
        printf("does not define it\n");
    else if (machine->kind == KIND_DFA)
        printf("%s it\n", output == ACCEPT ? "accepts" : "rejects");
    else
        printf("ends with the output '%s'\n", answers->outputs->names[output]);
}

/* What only one of them defines is a difference. */
static Sample *distinguish_tables(const Machine *a, const Machine *b)
{
    bool mixed = (a->kind == KIND_MEALY) != (b->kind == KIND_MEALY);
    g_autoptr(Machine) mealy_a = mixed ? as_mealy(a) : NULL, mealy_b = mixed ? as_mealy(b) : NULL;
    g_autoptr(Sample) forwards = machine_distinguish(mealy_a ?: a, mealy_b ?: b);
    g_autoptr(Sample) backwards = machine_distinguish(mealy_b ?: b, mealy_a ?: a);
    return !forwards || (backwards && backwards->steps < forwards->steps) ? g_steal_pointer(&backwards)
                                                                          : g_steal_pointer(&forwards);
}

static bool distinguish_languages(const Document *first, const Document *second, Sample **witness,
                                  GError **error)
{
    const Machine *a = first->machine, *b = second->machine;
    g_autoptr(Interner) symbols = interner_new();
    for (uint32_t input = 0; input < a->inputs->size + b->inputs->size; input++) {
        const char *name =
            input < a->inputs->size ? a->inputs->names[input] : b->inputs->names[input - a->inputs->size];
        interner_add(symbols, name, strlen(name));
    }
    g_autoptr(Alphabet) inputs = interner_alphabet(symbols, NULL, 0);
    if (!machine_check_size(MAX(a->states, b->states), inputs->size,
                            machine_transitions(a) + machine_transitions(b), second->name, error))
        return false;
    g_autoptr(Machine) whole_a = dfa_with_sink(a, inputs), whole_b = dfa_with_sink(b, inputs);
    *witness = machine_distinguish(whole_a, whole_b);
    return true;
}

static bool distinguish_from_circuit(const Circuit *circuit, const Document *other, Sample **witness,
                                     GError **error)
{
    if (other->circuit && other->circuit->input_bits == circuit->input_bits)
        return circuit_distinguish(circuit, other->circuit, witness, error);
    g_autoptr(Circuit) rows = circuit_from_machine(other->machine, circuit->input_bits, other->name);
    if (rows)
        return circuit_distinguish(circuit, rows, witness, error);
    /* The other takes some input that is none of the circuit's, so its own inputs show a difference. */
    const Alphabet *inputs = other->machine->inputs;
    g_autoptr(Machine) table = circuit_tabulate(circuit, inputs, inputs->names, DONT_CARES_AS_ZERO, error);
    *witness = table ? distinguish_tables(table, other->machine) : NULL;
    return table;
}

static bool are_dfas(const Document *first, const Document *second)
{
    return first->machine->kind == KIND_DFA && second->machine->kind == KIND_DFA;
}

static bool distinguish(const Document *first, const Document *second, Sample **witness, GError **error)
{
    if (first->circuit)
        return distinguish_from_circuit(first->circuit, second, witness, error);
    if (second->circuit)
        return distinguish_from_circuit(second->circuit, first, witness, error);
    if (are_dfas(first, second))
        return distinguish_languages(first, second, witness, error);
    *witness = distinguish_tables(first->machine, second->machine);
    return true;
}

static int compare_machines(const Document *first, const Document *second, GError **error)
{
    g_autoptr(Sample) witness = NULL;
    if (!distinguish(first, second, &witness, error))
        return STATUS_BAD_INPUT;
    printf("equivalent: %s\n", witness ? "no" : "yes");
    if (!witness)
        return STATUS_DONE;

    g_autoptr(GString) inputs = g_string_new(NULL);
    for (uint32_t step = 0; step < witness->steps; step++)
        traces_spell_input(g_string_append_c(inputs, ' '), witness->inputs->names[witness->input[step]]);
    printf("length: %u\ninput:%s\n", witness->steps, inputs->str);
    print_answer("first", first, witness, are_dfas(first, second));
    print_answer("second", second, witness, are_dfas(first, second));
    return STATUS_NO;
}

int check_machine(const Document *machine, Document *other, GError **error)
{
    if (!document_reduce_to_words(other, error))
        return STATUS_BAD_INPUT;
    if (other->sample)
        return check_sample(machine, other, error);
    if (other->machine)
        return compare_machines(machine, other, error);
    fail_at(error, other->name, 0, "this is neither a sample nor a machine like %s", machine->name);
    return STATUS_BAD_INPUT;
}
