#pragma once

#include <glib.h>
#include <stdbool.h>

/* A file's content, a block of whole lines at a time, so that a large sample never has to be in memory. */
typedef struct {
    /* The block: UTF-8 without a byte-order mark. Lines end with LF alone, and the only NUL is the one after
     * the last byte. A reader may overwrite it. */
    char *bytes;
    size_t length;
    GError *error; /* why the text ended early */

    const char *name;
    struct gzFile_s *file; /* NULL after its end */
    GString *block, *unfinished_line;
    size_t bytes_read, lines_read;
} Text;

void text_clear(Text *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

/* Both unpack gzip, and load the first block. `name` is for messages, a NULL `path` is standard input, and a
 * NULL `encoding` is UTF-8. */
Text text_open(const char *path, const char *name, const char *encoding);
Text text_copy(const char *bytes, size_t length, const char *name);

/* Replaces the block by the next, and returns its start. After the last one it is empty. */
const char *text_next_block(Text *text);

/* Adds all that is left to the block, which may move. Returns whether there was anything. */
bool text_read_rest(Text *text);
