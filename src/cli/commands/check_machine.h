#pragma once

#include "formats/document.h"

/* Checks a machine against a sample or another machine, and prints the result. Returns the exit status. */
int check_machine(const Document *machine, const Document *other, GError **error);
