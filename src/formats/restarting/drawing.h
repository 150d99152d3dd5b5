#pragma once

#include "automata/restarting/automaton.h"

/* A drawing's first line, by which it is told from a machine. */
#define RESTARTING_DRAWING_MARK "// A picture of a restarting automaton.\n"

/* Appends DOT for the eye: an arrow for the instructions that lead from one state to another, to a halt or to
 * a restart, and a dashed one for each default. Fails on an automaton too large to lay out. */
bool restarting_draw(const RestartingAutomaton *automaton, GString *out, GError **error);
