#pragma once

#include "formats/document.h"

/* The smallest form of the document's machine: a DFA by the words that it accepts, and a circuit on all its
 * inputs. `info` counts its states, and `convert --minimise` writes it. */
Document *minimal_document(const Document *document, GError **error);
