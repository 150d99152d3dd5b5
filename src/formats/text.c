#include "formats/text.h"

#include "base/error.h"
#include "formats/document.h"
#include "formats/foreign.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BLOCK_BYTES = 1 << 18 };

static void close_file(Text *text)
{
    g_clear_pointer(&text->file, gzclose);
}

void text_clear(Text *text)
{
    close_file(text);
    g_clear_error(&text->error);
    g_string_free(text->block, true);
    g_string_free(text->unfinished_line, true);
}

static bool check_size(Text *text, size_t size)
{
    return size <= DOCUMENT_MAX_BYTES ||
           fail_at(&text->error, text->name, 0, "the file%s is larger than the limit of 2 GiB",
                   gzdirect(text->file) ? "" : ", once unpacked,");
}

static void read_some(Text *text)
{
    size_t length = text->block->len;
    g_string_set_size(text->block, length + BLOCK_BYTES);
    int count = gzread(text->file, text->block->str + length, BLOCK_BYTES), status;
    g_string_truncate(text->block, length + MAX(count, 0));
    gzerror(text->file, &status);
    if (status != Z_OK)
        fail_at(&text->error, text->name, 0, "%s",
                status == Z_ERRNO ? g_strerror(errno) : "the gzip file is damaged or cut short");
    if (text->error || !count || !check_size(text, text->bytes_read += count))
        close_file(text);
}

/* Reads until the block has grown by its usual size and ends with a whole line. */
static void read_lines(Text *text)
{
    GString *block = text->block, *unfinished = text->unfinished_line;
    size_t enough = block->len + BLOCK_BYTES / 2;
    g_string_append_len(block, unfinished->str, (gssize)unfinished->len);
    g_string_truncate(unfinished, 0);
    while (text->file) {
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
    for (const char *from = to; from < end; from++)
        if (*from != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    g_string_truncate(block, to - block->str);
}

static void check_text(Text *text, const char *bytes, size_t length)
{
    const char *end;
    bool valid = g_utf8_validate_len(bytes, length, &end);
    for (const char *at = bytes; (at = memchr(at, '\n', end - at)); at++)
        text->lines_read++;
    if (!valid && (text->bytes || foreign_check(bytes, length, text->name, &text->error)))
        fail_at(&text->error, text->name, text->lines_read + 1,
                "this is not UTF-8 text%s; save it as UTF-8, or name its encoding with --encoding, such as "
                "windows-1252 or utf-16",
                *end ? "" : " (it has a NUL byte)");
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
        check_text(text, block->str + first, block->len - first);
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

/* A small gzip file may unpack to more than memory holds, so it is measured before anything is kept. */
static void check_whole_size(Text *text, size_t size)
{
    if (!gzdirect(text->file)) {
        gzseek(text->file, DOCUMENT_MAX_BYTES, SEEK_SET);
        size = gzgetc(text->file) < 0 ? 0 : SIZE_MAX;
        gzrewind(text->file);
    }
    check_size(text, size);
}

static void convert(Text *text, const char *encoding)
{
    while (text->file)
        read_some(text);
    size_t length = 0;
    g_autofree char *converted = text->error ? NULL
                                             : g_convert(text->block->str, (gssize)text->block->len, "UTF-8",
                                                         encoding, NULL, &length, &text->error);
    if (text->error && text->error->domain == G_CONVERT_ERROR)
        g_prefix_error(&text->error, "%s: ", text->name);
    g_string_truncate(text->block, 0);
    g_string_append_len(text->unfinished_line, converted, (gssize)length);
}

static Text text_from(int descriptor, const char *name, const char *encoding)
{
    struct stat status = {0};
    int problem = descriptor < 0 || fstat(descriptor, &status) != 0 ? errno : 0;
    Text text = {.name = name, .block = g_string_new(NULL), .unfinished_line = g_string_new(NULL)};
    if (problem || !(text.file = gzdopen(descriptor, "r")))
        fail_at(&text.error, name, 0, "%s", g_strerror(problem ? problem : ENOMEM));
    else if (S_ISREG(status.st_mode))
        check_whole_size(&text, status.st_size);
    if (encoding && !text.error)
        convert(&text, encoding);
    extend_block(&text);
    return text;
}

Text text_open(const char *path, const char *name, const char *encoding)
{
    return text_from(path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO), name, encoding);
}

Text text_copy(const char *bytes, size_t length, const char *name)
{
    /* zlib's reader wants a file. */
    if (length > 1 && memcmp(bytes, "\x1f\x8b", 2) == 0) {
        int descriptor = memfd_create("gzip", MFD_CLOEXEC);
        if (descriptor >= 0 && pwrite(descriptor, bytes, length, 0) != (ssize_t)length) {
            close(descriptor);
            descriptor = -1;
            errno = ENOMEM;
        }
        return text_from(descriptor, name, NULL);
    }
    Text text = {.name = name,
                 .block = g_string_new(NULL),
                 .unfinished_line = g_string_new_len(bytes, (gssize)length)};
    extend_block(&text);
    return text;
}
