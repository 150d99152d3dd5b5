#pragma once

#include "automata/machine.h"

/* Appends a module whose ports are the machine's signals, so that it can stand in for the circuit. */
void verilog_write_with_wires(const Machine *machine, const char *name, GString *out);

/* A name as Verilog can spell it: odd characters become underscores, and a keyword is escaped. The caller
 * frees it. */
char *verilog_identifier(const char *name);
