#include "cli/database.h"

#include <signal.h>
#include <stdio.h>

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
