#pragma once

#include "cli/kinds/inference.h"

/* The entries of AnswerKind for Mealy machines, Moore machines and DFAs. */
bool prepare_machine(Inference *inference, Document *document, GError **error);
void adopt_machine(Inference *inference, const SearchResult *result);
void report_machine(const Inference *inference);
int check_machine(const Document *machine, Document *other, GError **error);
Sample *predict_machine(const Document *machine, const Sample *inputs);
