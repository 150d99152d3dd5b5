#include "cli/database.h"
#include "base/error.h"
#include "formats/output.h"

#include <signal.h>
#include <stdio.h>

static bool has_database_extension(const char *path)
{
    return g_regex_match_simple("\\.(db3?|sqlite3?)$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool database_is_meant(const char *path)
{
    return store_is_database(path) || has_database_extension(path);
}

bool database_check_name(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    return output_check_unprotected(path, error) &&
           (!strchr(name, '.') || has_database_extension(name) || g_file_test(path, G_FILE_TEST_EXISTS) ||
            fail_at(error, path, 0, "unknown extension for a database (expected .db or .sqlite)"));
}

void protect_inputs(const Plan *plan)
{
    if (!database_is_meant(plan->file))
        output_protect(plan->file);
    for (guint f = 0; f < plan->families->len; f++) {
        const Family *family = plan->families->pdata[f];
        if (family->file)
            output_protect(family->file);
        if (family->test_file)
            output_protect(family->test_file);
    }
    for (guint c = 0; c < plan->contenders->len; c++) {
        const GArray *files = plan_contender(plan, c)->files;
        for (guint f = 0; f < files->len; f++)
            output_protect(g_array_index(files, OutsideFile, f).path);
    }
}

Store *database_await(const char *path, GError **error)
{
    /* A limit on file size then gives an error, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    for (bool told = false;; told = true) {
        GError *cause = NULL;
        Store *store = store_open(path, STORE_WRITE, &cause);
        if (!g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
            if (cause)
                g_propagate_error(error, cause);
            return store;
        }
        if (!told)
            fprintf(stderr, "%s; waiting for it to finish\n", cause->message);
        g_error_free(cause);
        g_usleep(G_USEC_PER_SEC / 10);
    }
}
