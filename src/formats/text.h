#pragma once

#include <glib.h>
#include <stdbool.h>

/* A file's content as UTF-8 without a byte-order mark. Lines end with LF alone, and the only NUL is the one
 * after the last byte. A reader may overwrite it. */
typedef struct {
    char *bytes;
    size_t length;

    char *storage;  /* what `text_clear` frees; NULL for borrowed bytes */
    size_t mapped;  /* its size, if it maps a file */
    char *released; /* the text before this is gone */
} Text;

void text_clear(Text *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

/* Both fill a zeroed text. `name` is for messages, and a NULL `path` is standard input. */
bool text_read(const char *path, const char *name, Text *text, GError **error);
bool text_copy(const char *bytes, size_t length, const char *name, Text *text, GError **error);

enum { TEXT_CHUNK = 1 << 20 };
void text_release_chunks(Text *text, const char *at);

/* Promises never to look at the text before `at` again, so that a large file need not stay in memory. */
static inline void text_release(Text *text, const char *at)
{
    if (text->released && at - text->released > TEXT_CHUNK)
        text_release_chunks(text, at);
}
