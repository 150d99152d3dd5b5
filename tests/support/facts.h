#pragma once

/* A row of FACTS.tsv, which gives the expected values of each file under FSMBENCH_DATA. */
typedef struct {
    char **header, **cells;
    const char *quoted_path; /* for the shell */
} Facts;

/* Empty when unknown. */
const char *fact(const Facts *facts, const char *key);

/* Calls `check` for each file whose path starts with `folder`, and returns how many there were. Skips the
 * test when FSMBENCH_DATA is unset. */
int facts_for_each(const char *folder, void (*check)(const Facts *facts));

/* Fails unless `output` has the line "key: VALUE", where VALUE is the fact in `column`, if that is known. */
void assert_fact(const Facts *facts, const char *column, const char *output, const char *key);
