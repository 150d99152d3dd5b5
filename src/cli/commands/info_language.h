#pragma once

#include "formats/document.h"

/* Adds what `bench info` says of the document's language to its notes. */
void info_language(Document *document);
