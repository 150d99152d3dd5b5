#pragma once

#include "cli/kinds/inference.h"

/* The entries of AnswerKind for restarting automata. */
bool prepare_restarting(Inference *inference, Document *document, GError **error);
void adopt_restarting(Inference *inference, const SearchResult *result);
void print_restarting_size(const Inference *inference);
void report_restarting(const Inference *inference);
int check_restarting(const Document *automaton, Document *other, GError **error);
Sample *predict_restarting(const Document *automaton, const Sample *inputs);
bool explain_restarting(const Document *automaton, const Sample *inputs, GError **error);
