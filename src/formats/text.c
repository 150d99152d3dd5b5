#include "formats/text.h"

#include "base/error.h"
#include "formats/document.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void text_clear(Text *text)
{
    if (text->mapped)
        munmap(text->storage, text->mapped);
    else
        g_free(text->storage);
}

/* Gives back the whole pages between two places. It starts a huge page earlier, because reading one byte may
 * have brought back all of the huge page around it. */
static void drop_pages(const Text *text, char *from, const char *to)
{
    enum { HUGE_PAGE = 2 << 20 };
    uintptr_t page = sysconf(_SC_PAGESIZE);
    char *first = from - MIN(from - text->bytes, HUGE_PAGE);
    first += -(uintptr_t)first % page;
    if (to > first)
        madvise(first, (to - first) / page * page, MADV_DONTNEED);
}

void text_release_chunks(Text *text, const char *at)
{
    drop_pages(text, text->released, at);
    text->released += at - text->released;
}

static void unify_line_ends(Text *text, char *first_return)
{
    char *to = first_return;
    for (const char *from = to, *end = text->bytes + text->length; from < end; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
    text->length = to - text->bytes;
}

/* True for the usual chunk, which this finds far sooner than a validator. */
static bool is_ascii(const char *bytes, size_t length)
{
    enum { BLOCK = 64 };
    uint8_t seen = 0;
    for (; length >= BLOCK; bytes += BLOCK, length -= BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            seen |= (uint8_t)bytes[i] | (uint8_t)(bytes[i] - 1);
    return !length && seen < 0x80;
}

/* Goes chunk by chunk, because the unchanged pages of a mapped file can be dropped and read again later. */
static bool prepare(const char *name, Text *text, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = strncmp(text->storage, byte_order_mark, 3) == 0 ? 3 : 0;
    text->bytes = text->released = text->storage + skipped;
    text->length -= skipped;
    bool unchanged = text->mapped;
    for (size_t done = 0; done < text->length;) {
        char *chunk = text->bytes + done;
        char *first_return = memchr(chunk, '\r', MIN(text->length - done, TEXT_CHUNK));
        if (first_return) {
            unify_line_ends(text, first_return);
            unchanged = false;
        }
        size_t length = MIN(text->length - done, TEXT_CHUNK);
        const char *valid = chunk + length;
        /* A character that the chunk's end cuts in two goes to the next chunk. */
        if (!is_ascii(chunk, length) && !g_utf8_validate_len(chunk, length, &valid) && valid == chunk) {
            size_t line = 1;
            for (const char *at = text->bytes; at < valid; at++)
                line += *at == '\n';
            return fail_at(error, name, line,
                           "this is not UTF-8 text; save the file with the encoding UTF-8");
        }
        done = valid - text->bytes;
        if (unchanged)
            drop_pages(text, chunk, valid);
    }
    return true;
}

bool text_copy(const char *bytes, size_t length, const char *name, Text *text, GError **error)
{
    text->storage = g_string_free(g_string_new_len(bytes, (gssize)length), false);
    text->length = length;
    return prepare(name, text, error);
}

/* The file goes over a larger blank mapping, so that there is room for the NUL after it. */
static bool map_file(int descriptor, size_t size, Text *text)
{
    int access = PROT_READ | PROT_WRITE;
    char *room = mmap(NULL, size + 1, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return false;
    if (mmap(room, size, access, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
        munmap(room, size + 1);
        return false;
    }
    room[size] = '\0';
    *text = (Text){.length = size, .storage = room, .mapped = size + 1};
    return true;
}

/* Unlike `g_file_get_contents`, this reads standard input too, and stops at the limit. */
static bool read_stream(FILE *stream, const char *name, Text *text, GError **error)
{
    struct stat status;
    size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    if (stream != stdin && expected > 4 * TEXT_CHUNK && expected <= DOCUMENT_MAX_BYTES &&
        map_file(fileno(stream), expected, text))
        return true;
    g_autoptr(GString) content = g_string_new(NULL);
    for (size_t chunk = expected + 1; !feof(stream); chunk = 1 << 16) {
        size_t length = content->len;
        if (MAX(length, expected) > DOCUMENT_MAX_BYTES)
            return fail_at(error, name, 0, "the file is larger than the limit of 2 GiB");
        g_string_set_size(content, length + chunk);
        g_string_truncate(content, length + fread(content->str + length, 1, chunk, stream));
        if (ferror(stream))
            return fail_at(error, name, 0, "%s", g_strerror(errno));
    }
    text->length = content->len;
    text->storage = g_string_free(g_steal_pointer(&content), false);
    return true;
}

bool text_read(const char *path, const char *name, Text *text, GError **error)
{
    FILE *stream = path ? fopen(path, "rbe") : stdin;
    if (!stream)
        return fail_at(error, name, 0, "%s", g_strerror(errno));
    bool complete = read_stream(stream, name, text, error);
    if (path)
        fclose(stream);
    return complete && prepare(name, text, error);
}
