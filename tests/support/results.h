#pragma once

#include "support/test.h"

/* What plain `sqlite3` prints for a query, without the last newline. */
char *query(const char *database, const char *sql);

#define assert_query(database, sql, expected) check_query(database, sql, expected, __FILE__, __LINE__)
void check_query(const char *database, const char *sql, const char *expected, const char *file, int line);

/* Every row and column of the view `results` that must repeat exactly. */
char *repeatable_results(const char *database);

/* Runs a command line that must end with `status` and say `part` on standard error. */
#define assert_says(line, status, part) check_says(line, status, part, __FILE__, __LINE__)
void check_says(const char *command, int status, const char *part, const char *file, int line);
