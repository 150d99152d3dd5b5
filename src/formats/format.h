#pragma once

#include "formats/document.h"

/* A file's content as UTF-8 without a byte-order mark, NUL-terminated. A reader may overwrite it. */
typedef struct {
    char *bytes;
    size_t length;
} Text;

typedef enum { MATCH_NONE, MATCH_POSSIBLE, MATCH_LIKELY, MATCH_CERTAIN } Match;

/* A new format is one file and one line in registry.c. */
typedef struct {
    const char *name;
    const char *extensions; /* between blanks, the usual one first: "dot gv" */

    /* Both NULL for a format that is only written. `recognise` looks at the first lines only; the best match
     * reads. `read` fills in `document`, whose name and notes are ready. */
    Match (*recognise)(const Text *text);
    bool (*read)(Text *text, const ReadOptions *options, Document *document, GError **error);

    /* Fails, saying why, when the format cannot hold the document. */
    bool (*write)(const Document *document, GString *out, GError **error);
} Format;
