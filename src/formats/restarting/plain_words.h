#pragma once

#include "automata/restarting/language.h"
#include "formats/document.h"

/* Whether the document holds requirements and nothing else. */
bool document_holds_requirements(const Document *document);

/* Its words, as a DFA's sample. Fails if simplifications would be lost. */
Sample *requirements_document_words(const Document *document, GError **error);

/* Turns a document of requirements into one of labelled words, for the commands and methods that know only
 * those. Other documents stay as they are. */
bool document_reduce_to_words(Document *document, GError **error);

/* The other way: labelled words as requirements, or a DFA as a restarting automaton. Fails on other samples
 * and machines. The document must not be a language already. */
Language *document_to_language(const Document *document, GError **error);

/* Makes the document hold that language instead, unless it holds one. */
bool document_turn_into_language(Document *document, GError **error);
