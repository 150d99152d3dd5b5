#include "cli/kinds/kind.h"

#include "base/error.h"
#include "cli/kinds/machine.h"
#include "cli/kinds/restarting.h"

static const AnswerKind machines = {
    .noun = "machine",
    .goal = "is consistent with the sample",
    .usual_method = "evolve",
    .prepare = prepare_machine,
    .adopt = adopt_machine,
    .report = report_machine,
    .check = check_machine,
    .predict = predict_machine,
};

static const AnswerKind restarting_automata = {
    .noun = "restarting automaton",
    .goal = "meets every requirement",
    .usual_method = "restarting",
    .prepare = prepare_restarting,
    .adopt = adopt_restarting,
    .print_size = print_restarting_size,
    .report = report_restarting,
    .check = check_restarting,
    .predict = predict_restarting,
    .explain = explain_restarting,
};

const AnswerKind *answer_kind_to_learn(const Method *method, const Document *document)
{
    return (method ? method->learns_restarting : document->language != NULL) ? &restarting_automata
                                                                             : &machines;
}

const AnswerKind *answer_kind_of(const Document *automaton, const char *second, GError **error)
{
    if (automaton->language && automaton->language->automaton)
        return &restarting_automata;
    if (automaton->machine)
        return &machines;
    fail_at(error, automaton->name, 0, "this is not a machine; the machine comes first, then the %s", second);
    return NULL;
}
