#pragma once

#include "automata/restarting/language.h"
#include "cli/commands/infer.h"

/* What the commands do with restarting automata, grammars and requirements. Those that return an int return
 * the exit status. */

/* Learns an automaton from requirements or labelled words, writes it and reports on it. */
int infer_restarting(const InferRequest *request, Document *document, GError **error);

/* Checks an automaton against requirements or labelled words, or tests it on the language of a grammar,
 * another automaton or a DFA. */
int check_restarting(const Document *automaton, const Document *other, GError **error);

/* Writes each word's label or, with `explain`, its analysis by reduction. */
bool predict_restarting(const RestartingAutomaton *automaton, const Document *inputs,
                        const WriteOptions *write, bool explain, GError **error);

/* Adds what `bench info` says of the document's language to its notes. */
void info_language(Document *document);

/* Labelled words of a language: `count` drawn ones, or all if that is NONE. `longest` may be NONE too. */
Language *generate_examples(const Language *language, uint32_t count, uint32_t longest, uint64_t seed,
                            GError **error);
