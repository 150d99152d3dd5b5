#pragma once

/* cmocka needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka 2 deprecates assertions that have no other name in cmocka 1. */
#define CMOCKA_DISABLE_DEPRECATION_WARNINGS
#define CMOCKA_DISABLE_DEPRECTATION_WARNINGS /* as 2.0.1 spells it */
#include <cmocka.h>
#include <glib.h>

/* The name belongs to base/error.h. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#define TEST(name) static void name(G_GNUC_UNUSED void **test_state)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* Fails with the error's message, if there is one. */
#define assert_no_error(error) assert_string_equal((error) ? (error)->message : "", "")

/* A cmocka set-up and tear-down: the test runs in a new, empty current folder. */
int scratch_enter(void **test_state);
int scratch_leave(void **test_state);
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

void write_file(const char *path, const char *text);
char *read_file(const char *path);

/* A path in the source tree. */
char *source_path(const char *relative);
/* A path under FSMBENCH_DATA. Skips the test when that is unset, so call it before allocating. */
char *data_path(const char *relative);

typedef struct {
    int status;
    char *out, *err;
} Outcome;

/* Runs a command line with `sh`; `bench` in it is the program under test. */
Outcome *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Fails with the command's messages unless it ended with `expected`. */
#define assert_status(outcome, expected) check_status(outcome, expected, __FILE__, __LINE__)
void check_status(const Outcome *outcome, int expected, const char *file, int line);
