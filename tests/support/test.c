#include "support/test.h"

#include "base/scratch.h"

#include <sys/wait.h>
#include <unistd.h>

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

int scratch_enter(void **test_state)
{
    *test_state = scratch_new(NULL);
    return *test_state ? chdir(*test_state) : -1;
}

int scratch_leave(void **test_state)
{
    scratch_free(*test_state);
    return chdir("/");
}

void write_file(const char *path, const char *text)
{
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
}

char *read_file(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return text;
}

char *source_path(const char *relative)
{
    assert_non_null(g_getenv("FSMBENCH_SOURCE"));
    return g_build_filename(g_getenv("FSMBENCH_SOURCE"), relative, NULL);
}

char *data_path(const char *relative)
{
    if (!g_getenv("FSMBENCH_DATA")) {
        print_message("skipped: FSMBENCH_DATA is not set\n");
        skip();
    }
    return g_build_filename(g_getenv("FSMBENCH_DATA"), relative, NULL);
}

Outcome *shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    assert_non_null(g_getenv("FSMBENCH_BENCH"));
    g_autofree char *script = g_strconcat("PATH=${FSMBENCH_BENCH%/*}:$PATH\n", line, NULL);
    const char *argv[] = {"/bin/sh", "-c", script, NULL};
    Outcome *outcome = g_new0(Outcome, 1);
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome->out,
                             &outcome->err, &status, NULL));
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

void check_status(const Outcome *outcome, int expected, const char *file, int line)
{
    if (outcome->status != expected) {
        print_error("exit status %d, not %d:\n%s\n%s\n", outcome->status, expected, outcome->out,
                    outcome->err);
        _fail(file, line);
    }
}
