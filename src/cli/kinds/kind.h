#pragma once

#include "cli/kinds/inference.h"

/* All that `infer`, `check` and `predict` do differently for machines and for restarting automata. */
typedef struct {
    const char *noun, *goal; /* as in "found no NOUN that GOAL" */
    const char *usual_method;

    /* Checks the document, which it may convert, and sets the task's data and the stand-in answer. */
    bool (*prepare)(Inference *inference, Document *document, GError **error);
    /* Fills the empty `inference->answer`, its states and its errors from a search that has an answer. */
    void (*adopt)(Inference *inference, const SearchResult *result);
    /* Optional. Prints the answer's other measures of size, on standard error. */
    void (*print_size)(const Inference *inference);
    /* Tells there how far to trust the answer. */
    void (*report)(const Inference *inference);

    /* Compares with a sample or with another automaton, and prints the result. Returns the exit status. */
    int (*check)(const Document *automaton, Document *other, GError **error);

    /* The sequences with the automaton's outputs or labels. */
    Sample *(*predict)(const Document *automaton, const Sample *inputs);
    /* Optional. Prints how each answer comes about. */
    bool (*explain)(const Document *automaton, const Sample *inputs, GError **error);
} AnswerKind;

/* What `method` learns or, if that is NULL, what the document is usually learned as. */
const AnswerKind *answer_kind_to_learn(const Method *method, const Document *document);

/* Fails when the document holds no automaton. `second` names the command's other operand. */
const AnswerKind *answer_kind_of(const Document *automaton, const char *second, GError **error);
