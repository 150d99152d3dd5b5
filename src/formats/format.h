#pragma once

#include "formats/document.h"
#include "formats/text.h"

/* A machine may stand below this many lines of title. */
enum { MAX_TITLE_LINES = 3 };

typedef enum { MATCH_NONE, MATCH_POSSIBLE, MATCH_LIKELY, MATCH_CERTAIN } Match;

/* A new format is one file and one line in registry.c. */
typedef struct {
    const char *name;
    const char *extensions; /* between blanks, the usual one first: "dot gv" */

    /* Both NULL for a format that is only written. `recognise` looks at the first lines only; the best match
     * reads. `read` fills in `document`, whose name and notes are ready. */
    Match (*recognise)(const Text *text);
    bool (*read)(Text *text, const ReadOptions *options, Document *document, GError **error);

    /* Fails, saying why, when the format cannot hold the document. NULL for one that is only read. */
    bool (*write)(const Document *document, GString *out, GError **error);

    bool reads_blocks; /* `read` moves on through the text by itself, and need not get it whole */
} Format;

/* Adds a "key: value" line to the document's notes. */
void document_note(Document *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails with a message for the user. */
bool check_holds_machine(const Document *document, const char *format, GError **error);

/* Appends a number in decimal, many times faster than `g_string_append_printf`. */
static inline void append_number(GString *out, uint64_t number)
{
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    g_string_append_len(out, first, digits + sizeof digits - first);
}
