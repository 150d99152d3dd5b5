#pragma once

#include <glib.h>

/* Append a symbol as a .traces file has it: quoted only where it must be. */
void traces_spell_input(GString *out, const char *name);
void traces_spell_output(GString *out, const char *name);
