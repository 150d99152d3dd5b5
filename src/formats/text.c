#include "formats/text.h"

#include "base/error.h"
#include "formats/document.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 18 };

static void close_channel(Text *text)
{
    g_clear_pointer(&text->channel, g_io_channel_unref);
}

void text_clear(Text *text)
{
    close_channel(text);
    g_clear_error(&text->error);
    g_string_free(text->block, true);
    g_string_free(text->unfinished_line, true);
}

static bool check_size(Text *text, size_t size)
{
    return size <= DOCUMENT_MAX_BYTES ||
           fail_at(&text->error, text->name, 0, "the file is larger than the limit of 2 GiB");
}

static void read_some(Text *text)
{
    size_t length = text->block->len, count = 0;
    g_string_set_size(text->block, length + BLOCK_BYTES);
    GIOStatus status =
        g_io_channel_read_chars(text->channel, text->block->str + length, BLOCK_BYTES, &count, &text->error);
    g_string_truncate(text->block, length + count);
    if (status == G_IO_STATUS_AGAIN)
        fail(&text->error, "%s", g_strerror(EAGAIN));
    g_prefix_error(&text->error, "%s: ", text->name);
    if (status != G_IO_STATUS_NORMAL || !check_size(text, text->bytes_read += count))
        close_channel(text);
}

/* Reads until the block has grown by its usual size and ends with a whole line. */
static void read_lines(Text *text)
{
    GString *block = text->block, *unfinished = text->unfinished_line;
    size_t enough = block->len + BLOCK_BYTES / 2;
    g_string_append_len(block, unfinished->str, (gssize)unfinished->len);
    g_string_truncate(unfinished, 0);
    while (text->channel) {
        size_t searched = MAX(block->len, enough);
        read_some(text);
        /* A CR in the last place may be half of a CR LF. */
        for (size_t end = block->len; end > searched; end--)
            if (block->str[end - 1] == '\n' || (block->str[end - 1] == '\r' && end < block->len)) {
                g_string_append_len(unfinished, block->str + end, (gssize)(block->len - end));
                g_string_truncate(block, end);
                return;
            }
    }
}

static void unify_line_ends(GString *block, size_t first)
{
    char *end = block->str + block->len, *to = memchr(block->str + first, '\r', block->len - first);
    if (!to)
        return;
    for (const char *from = to; from++ < end;) {
        if (*from != '\n')
            *to++ = '\n';
        size_t length = (const char *)(memchr(from, '\r', end - from) ?: end) - from;
        memmove(to, from, length);
        to += length;
        from += length;
    }
    g_string_truncate(block, to - block->str);
}

/* Also finds out whether all is ASCII, many times sooner than the validator would. */
static size_t count_lines(const char *bytes, size_t length, bool *ascii)
{
    typedef int8_t Bytes __attribute__((vector_size(16)));
    enum { RUN = 64 * sizeof(Bytes) };
    size_t lines = 0;
    *ascii = true;
    for (; length >= RUN; bytes += RUN, length -= RUN) {
        Bytes ends = {0}, others = {0}, next;
        for (size_t i = 0; i < RUN; i += sizeof next) {
            memcpy(&next, bytes + i, sizeof next);
            ends -= next == '\n';
            others |= next <= 0;
        }
        for (size_t lane = 0; lane < sizeof next; lane++) {
            lines += (uint8_t)ends[lane];
            *ascii &= !others[lane];
        }
    }
    for (size_t i = 0; i < length; i++) {
        lines += bytes[i] == '\n';
        *ascii &= (int8_t)bytes[i] > 0;
    }
    return lines;
}

static void check_utf8(Text *text, const char *bytes, size_t length)
{
    bool ascii;
    size_t lines = count_lines(bytes, length, &ascii);
    const char *invalid;
    if (!ascii && !g_utf8_validate_len(bytes, length, &invalid))
        fail_at(&text->error, text->name, text->lines_read + count_lines(bytes, invalid - bytes, &ascii) + 1,
                "this is not UTF-8 text%s; save it as UTF-8, or name its encoding with --encoding, such as "
                "windows-1252 or utf-16",
                *invalid ? "" : " (it has a NUL byte)");
    text->lines_read += lines;
}

static bool extend_block(Text *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    GString *block = text->block;
    size_t first = block->len;
    if (!text->error)
        read_lines(text);
    if (!text->bytes && g_str_has_prefix(block->str, byte_order_mark))
        g_string_erase(block, 0, strlen(byte_order_mark));
    unify_line_ends(block, first);
    if (!text->error)
        check_utf8(text, block->str + first, block->len - first);
    if (text->error)
        g_string_truncate(block, first);
    text->bytes = block->str;
    text->length = block->len;
    return block->len > first;
}

const char *text_next_block(Text *text)
{
    g_string_truncate(text->block, 0);
    extend_block(text);
    return text->bytes;
}

bool text_read_rest(Text *text)
{
    bool grew = false;
    while (extend_block(text))
        grew = true;
    return grew;
}

Text text_copy(const char *bytes, size_t length, const char *name)
{
    Text text = {.name = name,
                 .block = g_string_new(NULL),
                 .unfinished_line = g_string_new_len(bytes, (gssize)length)};
    extend_block(&text);
    return text;
}

Text text_open(const char *path, const char *name, const char *encoding)
{
    Text text = {.name = name, .block = g_string_new(NULL), .unfinished_line = g_string_new(NULL)};
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        fail_at(&text.error, name, 0, "%s", g_strerror(errno));
    } else {
        text.channel = g_io_channel_unix_new(descriptor);
        g_io_channel_set_close_on_unref(text.channel, true);
        if (g_io_channel_set_encoding(text.channel, encoding, &text.error) == G_IO_STATUS_NORMAL &&
            check_size(&text, status.st_size) && !encoding)
            g_io_channel_set_buffered(text.channel, false);
    }
    extend_block(&text);
    return text;
}
