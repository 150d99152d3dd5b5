#pragma once

/* Prints bench(1), made from the tables of commands and methods. */
void print_man_page(void);
