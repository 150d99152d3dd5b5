#pragma once

/* Prints a script for bash that completes commands, options, methods and formats. */
void print_bash_completion(void);
