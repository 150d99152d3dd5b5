#pragma once

#include "automata/sample.h"
#include "formats/text.h"

/* Whether the first word of a text has a slash outside quotes, as an input/output pair does. */
bool traces_start_with_pair(const Text *text);

/* Appends a name in double quotes, with backslash escapes. */
void traces_append_quoted(GString *out, const char *name);

/* Append a symbol as a .traces file has it: quoted only where it must be. */
void traces_spell_input(GString *out, const char *name);
void traces_spell_output(GString *out, const char *name);

/* Appends up to `steps` steps of a sequence, each after a blank, and a word's label. */
void traces_append_preview(GString *out, const Sample *sample, uint32_t sequence, uint32_t steps);

/* The share of the words on the first lines that are among these inputs. */
double traces_share_of_inputs(const Text *text, const Alphabet *inputs);
